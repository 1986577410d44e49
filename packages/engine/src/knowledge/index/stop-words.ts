function setOf(words: string): Set<string> {
  return new Set(words.split(/\s+/))
}

const ENGLISH = setOf(`a about after again all also am an and any anything are aren as at be because been before being
  between both but by can cannot could d did didn do does doesn doing don each else for from get had has have having he
  hello her here hers hi him his how i if in into is isn it its just ll m many may me might more most much must my no
  nor not of on onto or other our ours please re s shall she should so some something such t tell than thank thanks
  that the their theirs them then there these they this those to too us ve very was wasn we were what when where
  whether which while who whom whose why will with won would you your yours`)

const OTHER_LANGUAGES = [
  `aber als am an auch auf aus bei bin bitte das dass dem den der des die du ein eine einem einen einer er es für gibt
  habe haben hat ich ihr im in ist kann man mein meine mit nach nicht oder sich sie sind um und vom von wann war warum
  was welche welcher wer werden wie wir wird wo zu zum zur`,
  `à au aux avec c ce ces cette combien comment d dans de des du elle en est et il ils j je l la le les ma mes mon ne
  nous on ou où par pas peut pour pourquoi puis qu quand que quel quelle quels qui quoi se son sont sur un une vous y`,
  `a al como cómo con cual cuál cuándo cuánto cuántos de del dónde el en es esta este hay la las lo los me mi no o para
  por puedo que qué quién se son su un una y`,
  `a as ao com como da das de do dos e é em eu meu na não no o onde os ou para por posso qual quando que se são um uma`,
  `a al che chi come con cosa da dei del della di dove e è gli i il in la le lo mi non per posso quale quando si un una`,
  `aan dat de die een en het hoe ik in is kan met mijn niet of op te van voor waar wanneer wat wie zijn`,
  `а в вы где да для до же за и из или к как какие какой когда кто ли мне можно мой мы на не о от по почему с сколько то у
  что это я`,
].map(setOf)

const UNSPACED =
  setOf(`的 了 是 在 有 和 与 或 吗 嗎 呢 吧 啊 我 你 您 他 她 它 这 這 那 个 個 请 請 要 能 会 會 都 也 就 我们 我們
  你们 我的 这个 那个 一个 什么 什麼 怎么 怎麼 怎样 如何 为什么 哪 哪里 哪些 多少 可以 是否 请问 何 私 教え
  です ます ですか ますか でしょう ください について できる できます どの どのよう どんな どこで とは という
  ที่ และ ของ ใน เป็น คือ มี ได้ ไหม อะไร อย่างไร การ จะ ฉัน`)

/** Common in questions on any subject, and yet sometimes the subject itself. */
export const VAGUE_WORDS = setOf(
  'describe explain find give go happen know like make mean need put say see set show take thing use want way work',
)

/**
 * Tells which of a query's words say nothing of its subject. Another language's list applies only where the query has
 * at least two of its words, since "die", "war" and "son" mean something in English.
 */
export function stopWordsOf(words: string[]): Set<string> {
  const hitsIn = (list: Set<string>): string[] => words.filter((word) => list.has(word))
  const english = hitsIn(ENGLISH)
  const other = OTHER_LANGUAGES.map(hitsIn).reduce((best, hits) => (hits.length > best.length ? hits : best))
  return new Set(other.length >= 2 && other.length > english.length ? other : english)
}

/** Such as IT and WHO, which only their capitals tell from a word that says nothing. */
export function isStopWordInCapitals(word: string): boolean {
  return /^[A-Z]{2,}$/.test(word) && [ENGLISH, ...OTHER_LANGUAGES].some((list) => list.has(word.toLowerCase()))
}

/** For scripts without spaces. One or two hiragana alone are a particle or an inflection. */
export function isUnspacedStopWord(word: string): boolean {
  return UNSPACED.has(word) || /^\p{sc=Hiragana}{1,2}$/u.test(word)
}
