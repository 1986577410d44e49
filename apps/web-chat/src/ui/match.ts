const HIGHLIGHT = 'millrace-match'
const MOST_MARKS = 200

/** Marks the words of a search in an element and scrolls to the first. Gives a function that takes the marks away. */
export function revealWords(element: Element, words: string[]): () => void {
  const pattern = new RegExp(words.map((word) => plain(word).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'), 'giu')
  const ranges: Range[] = []
  for (const part of element.querySelectorAll('.bubble, .markdown')) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT)
    for (let node = walker.nextNode(); node && ranges.length < MOST_MARKS; node = walker.nextNode()) {
      for (const { index, 0: found } of plain(node.textContent ?? '').matchAll(pattern)) {
        const range = new Range()
        range.setStart(node, index)
        range.setEnd(node, index + found.length)
        ranges.push(range)
      }
    }
  }
  const scroller = element.closest('.scroller')
  const { top } = (ranges[0] ?? element).getBoundingClientRect()
  scroller?.scrollBy(0, top - scroller.getBoundingClientRect().top - scroller.clientHeight / 3)
  CSS.highlights?.set(HIGHLIGHT, new Highlight(...ranges.slice(0, MOST_MARKS)))
  return () => CSS.highlights?.delete(HIGHLIGHT)
}

/** Letters without their accents, each in its own place. */
function plain(text: string): string {
  return text.replace(/[\u00c0-\u04ff\u1e00-\u1fff]/g, (letter) => letter.normalize('NFD').charAt(0))
}
