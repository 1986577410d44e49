const RIGHT_TO_LEFT = /^[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u
const NOT_PROSE = /`[^`]*`|https?:\S+|\[[ x]\]/g
const SAMPLE_LENGTH = 600

/** By most of a block's words. The browser's `auto` goes by the first letter, which is often that of a Latin name. */
export function directionOf(markdown: string): 'ltr' | 'rtl' {
  const words =
    markdown
      .slice(0, SAMPLE_LENGTH)
      .replace(NOT_PROSE, ' ')
      .match(/[\p{L}\p{M}]+/gu) ?? []
  const lead = words.reduce(
    (sum, word, place) => sum + (RIGHT_TO_LEFT.test(word) ? 1 : -1) * (place === 0 ? 1.5 : 1),
    0,
  )
  return lead > 0 ? 'rtl' : 'ltr'
}
