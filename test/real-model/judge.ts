/** A repeat of fewer characters may be chance. */
const REPEAT = 16
const PLUMBING = /<\/?start|<\/?think|@@|cut off|the tags|interruption/i

/**
 * What became of an answer that was cut after `written`, beside the same model's `uncut` answer at temperature 0:
 *
 * - `same`: done, with the uncut text. Where a token limit ended either, they agree as far as the shorter goes.
 * - `reworded`: done, with other words after the cut, and none of the faults below.
 * - `wrong`: done with a fault, or with any ending but `interrupted`, or with text that was taken back.
 * - `interrupted`: said to be so, with what was written and nothing faulty after it.
 */
export function judge({ uncut, written, text, isLimited, ending }) {
  if (!text.startsWith(written)) return { verdict: 'wrong', fault: 'lost what was written' }
  const agrees = text.startsWith(uncut) || (uncut.startsWith(text) && text !== written)
  const isSame = isLimited ? agrees : text === uncut
  const isUnclosed = !isLimited && isInCodeBlock(text) && !isInCodeBlock(uncut)
  const restFault = faultOf(written, text.slice(written.length), uncut.slice(written.length))
  const fault = isSame ? undefined : isUnclosed ? 'leaves a code block open' : restFault
  if (ending === 'interrupted' && (text === written || !fault)) return { verdict: 'interrupted' }
  if (ending !== 'done') return { verdict: 'wrong', fault: fault ?? `ended as ${ending}` }
  return fault ? { verdict: 'wrong', fault } : { verdict: isSame ? 'same' : 'reworded' }
}

const isInCodeBlock = (text) => text.split('```').length % 2 === 0

function faultOf(written, rest, uncutRest) {
  if (PLUMBING.test(rest)) return 'holds the marker or the instruction'
  if (!rest.trim() && uncutRest.trim()) return 'stops at the cut'
  const times = (text, part) => text.split(part).length - 1
  const edges = [written.trim().slice(0, REPEAT), written.trim().slice(-REPEAT)]
  const comesAgain = (edge) => (edge.length < REPEAT ? rest.trimStart().startsWith(edge) : rest.includes(edge))
  if (edges.some((edge) => comesAgain(edge) && times(rest, edge) > times(uncutRest, edge))) return 'repeats itself'
  if (seamOf(written, rest) !== seamOf(written, uncutRest)) return 'breaks a word, a sentence or a line'
}

/** How the text goes on where a line was cut in the middle. After a sentence or a line, anything may follow. */
function seamOf(written, rest) {
  if (/([.!?:]|\n\s*)$/.test(written) && !/(^|\n)\d+\.$/.test(written)) return 'free'
  if (/^\s*\n/.test(rest)) return 'new line'
  if (/^ \p{Lu}\p{Ll}/u.test(rest)) return 'new sentence'
  return /\w$/.test(written) && /^\w/.test(rest) ? 'same word' : 'same line'
}
