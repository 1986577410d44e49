import type { MarkedExtension, Tokens } from 'marked'

/** Scripts without spaces put emphasis inside what looks like a word, so their letters do not count. */
const LETTER_OR_DIGIT = String.raw`\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{N}`

/** Signs that Markdown would swallow: each with the text that comes before it, and the sign with what follows. */
const SIGNS: [before: RegExp, sign: RegExp][] = [
  // 5*3*2
  [
    new RegExp(String.raw`[${LETTER_OR_DIGIT}\p{Sc})\]%]$`, 'u'),
    new RegExp(String.raw`^\*(?=[${LETTER_OR_DIGIT}(]|[-.\p{Sc}]\d)`, 'u'),
  ],
  // 2**10 and 2**n
  [new RegExp(`[${LETTER_OR_DIGIT})]$`, 'u'), /^\*\*(?=-?\d|\(|[a-z]\b)/],
  // \\server\share
  [/(^|[\s("'])$/, /^\\\\(?=[\w.-]+\\\w)/],
  // C:\Users\ada\.ssh
  [/(\b[A-Za-z]:|\\\\[\w.-]+)(\\\w\S*)?$/, /^\\[._$#~@!({*-]/],
]
/** Far enough to find the start of a path, which each kept sign splits. */
const TOKENS_BACK = 8
const CHARACTERS_BACK = 260

/** Keeps sums and Windows paths as they were written. Read as emphasis, `5*3*2` would show as 532. */
export const plainSigns: MarkedExtension = {
  extensions: [
    {
      name: 'sign',
      level: 'inline',
      tokenizer(source, tokens): Tokens.Text | undefined {
        if (source[0] !== '*' && source[0] !== '\\') return undefined
        const written = tokens
          .slice(-TOKENS_BACK)
          .map(({ type, raw }) => (type === 'text' ? raw.slice(-CHARACTERS_BACK) : ' '))
          .join('')
        for (const [before, sign] of SIGNS) {
          const [raw] = sign.exec(source) ?? []
          if (raw && before.test(written)) return { type: 'text', raw, text: raw }
        }
      },
    },
  ],
  // Nor does such a star end the emphasis that a sum stands in.
  hooks: { emStrongMask: (source) => source.replace(/(?<=[\d)])\*(?=[\d(])/g, 'x') },
}
