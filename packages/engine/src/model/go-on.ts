/** The user message that follows the text of an answer that is being picked up. */
export const GO_ON =
  'Your last message was cut off. Go on from the exact character where it stopped, even inside a word or a code block. ' +
  'Repeat nothing, and do not mention the interruption.'
