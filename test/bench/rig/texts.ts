/** A prime, so that answers which start at different places differ for long. */
export const CYCLE = 1009

const english = `The mill stands where the river bends, and a narrow channel carries water from the weir to its wheel.
In spring the current is strong enough to turn two pairs of stones; by late August the miller waits for the pond to fill.

- Open the "upper" gate slowly (about 15 turns), then listen for any knock in the bearings.`

const nonLatin = `水车 坐落在 河湾 旁边 ， 水渠 把 河水 引向 轮子 。 水車は 川の ほとりで 静かに 回る 。
Мельница стоит у излучины реки, تدور الطاحونة بماء النهر नदी के किनारे चक्की चलती है 물레방아가 돈다 🌊 ⚙️ 👩‍🌾`

/** Pieces of the size that tokenizers make, in an order that is the same on every run. */
function cycleOf(prose, pattern) {
  const pieces = prose.match(pattern)
  return Array.from({ length: CYCLE }, (_, index) => pieces[((index * index * 31 + index) % CYCLE) % pieces.length])
}

/** Each text is an endless cycle of tokens. */
export const texts = {
  english: cycleOf(english, / ?\w{1,7}|\n+| ?[^\w\s]/g),
  nonLatin: cycleOf(nonLatin, /\s?\S{1,3}/gu),
}
