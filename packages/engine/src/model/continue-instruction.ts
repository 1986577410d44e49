import { randomInt } from 'node:crypto'

export const START_TAG = '<start>'
export const END_TAG = '</start>'

/** How many characters the model repeats, at most. */
const STRETCH = 48
const PREAMBLE = 'Your last message was cut off.'
const CALL_AGAIN = ' You had begun a tool call, which was lost: make that call again.'

/** What a model is told after the text of an answer that is being picked up. */
export interface ContinueInstruction {
  /** Occurs in no earlier text, so what follows it is known to be a repeat. */
  marker: string
  /** The reply must start with this: the marker, then the last stretch of what was written. */
  start: string
  /** The user message that asks for it. It has each tag once. */
  instruction: string
}

/** @example continueInstruction('The mill stands by the ri').start // '@@482: The mill stands by the ri' */
export function continueInstruction(written: string, wasCalling = false): ContinueInstruction {
  const marker = freshMarker(written)
  const start = marker + lastStretch(written)
  const instruction =
    `${PREAMBLE} Start your reply with exactly the characters between these tags, without the tags:\n` +
    `${START_TAG}${start}${END_TAG}\n` +
    'Then go straight on from there to the end of the message, even inside a word or a code block. ' +
    `Do not mention the interruption.${wasCalling ? CALL_AGAIN : ''}`
  return { marker, start, instruction }
}

/** The start that a message asks for, if it is such an instruction. */
export function askedStart(message: string): string | undefined {
  if (!message.startsWith(PREAMBLE) || !message.includes(END_TAG)) return undefined
  return message.slice(message.indexOf(START_TAG) + START_TAG.length, message.indexOf(END_TAG))
}

/** Small models leave out a marker that looks like prose, and shorten one whose two ends are alike. */
function freshMarker(written: string): string {
  for (let least = 100; ; least *= 2) {
    const marker = `@@${randomInt(least, least * 10)}: `
    if (!written.includes(marker)) return marker
  }
}

/** Begins with a whole word where it can, and never holds a whole tag or half a character. */
function lastStretch(written: string): string {
  const tail = written.slice(-STRETCH)
  const stretch = tail === written ? tail : tail.replace(/^\S{0,16}\s+(?=\S)|^[\udc00-\udfff]/, '')
  return stretch.replace(/^.*<(?=\/?start>)/s, '')
}
