import { continueInstruction } from '../model/continue-instruction.ts'
import { EchoedJoin, type Join, MarkedJoin, Restart } from './join.ts'
import { isWritten } from './messages.ts'
import { estimateTokens } from './tokens.ts'
import type { Step } from './transcript.ts'

/** How one attempt goes on from a message that a break left unfinished. */
export interface Continuation {
  text: Join
  reasoning: Pick<Join, 'push'>
  /** The user message that follows what was written. */
  instruction?: string
  /** The server continues the message, so the model needs no instruction. */
  byServer?: true
  /** What earlier attempts have used of the message's output limit. */
  spentTokens: number
  /** What the model must repeat, which is granted on top of that limit. */
  repeatTokens: number
}

/** Thoughts about how to go on are no part of the answer. */
const NO_REASONING = { push: (): string => '' }

/** Undefined where the message has nothing yet. */
export function continuationOf(step: Step | undefined, byServer: boolean): Continuation | undefined {
  if (!step?.text && !step?.reasoning) return undefined
  const { text, reasoning, isCalling } = step
  // Where no word was written the model starts again, and so does its limit.
  if (!isWritten(text)) {
    return {
      text: new Restart(text, 'keep'),
      reasoning: new Restart(reasoning, 'drop'),
      spentTokens: 0,
      repeatTokens: 0,
    }
  }
  const spentTokens = tokensIn(reasoning) + tokensIn(text)
  if (byServer) return { text: new EchoedJoin(text), reasoning: NO_REASONING, byServer, spentTokens, repeatTokens: 0 }
  const asked = continueInstruction(text, isCalling)
  return {
    text: new MarkedJoin(text, asked, isCalling),
    reasoning: NO_REASONING,
    instruction: asked.instruction,
    spentTokens,
    repeatTokens: tokensIn(asked.start),
  }
}

/** A broken stream brings no count. However short its words, each took a token. */
function tokensIn(text: string): number {
  return Math.max(estimateTokens(text), text.match(/\S+/g)?.length ?? 0)
}
