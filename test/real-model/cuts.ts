import { startCutter } from './cutter.ts'
import { judge } from './judge.ts'
import { briefConfig, startMillrace } from './millrace.ts'

const ANSWER_TOKENS = 48
const QUESTIONS = [
  'Why is the sky blue?',
  'Write a Python function that reverses a string.',
  'Make a Markdown table of three countries and their capitals.',
  'Give me four numbered steps for boiling an egg.',
  'Write SQL that inserts three users into a table, one statement each.',
  'Write a JSON object that describes a book.',
  'Write a four-line poem about a mill.',
  'What is the difference between TCP and UDP?',
  'Write CSV with the columns day and price, and five rows.',
  'Explique en français ce que fait un moulin.',
]
/** An answer costs the model as much as two cuts, so each is cut this often before another question is asked. */
const LEAST_CUTS_OF_A_TEXT = 4

/**
 * Breaks the model's stream `count` times, at tokens spread evenly over its answers, and judges each outcome. The way of
 * joining is `continuation`, which Millrace must choose by itself, or `marker`, as for a server that it does not know.
 */
export async function* runCuts(llama, way, count) {
  const cutter = await startCutter(llama.url, { isAnonymous: way === 'marker' })
  const config = briefConfig({ ...llama, url: cutter.url }, ANSWER_TOKENS)
  try {
    await using millrace = await startMillrace({ model: llama.model }, { config })
    const questions = QUESTIONS.slice(0, Math.ceil(count / LEAST_CUTS_OF_A_TEXT))
    for (const [index, question] of questions.entries()) {
      cutter.record()
      const uncut = await millrace.user.ask(question)
      const tokens = cutter.tokens()
      if (!uncut.text || uncut.text !== tokens.join('')) throw new Error(`Not the model's text:\n${uncut.raw}`)
      const isLimited = uncut.ending.reason === 'length'
      // Near the limit, nothing would be left to join.
      const span = Math.min(tokens.length, ANSWER_TOKENS * 0.6)
      const share = Math.floor((count + index) / questions.length)
      for (let cut = 0; cut < share; cut++) {
        const kept = Math.ceil((span * (cut + 0.5)) / share)
        cutter.cutAt(kept)
        const { text, ending, types } = await millrace.user.ask(question)
        if ([...cutter.ways][0] !== way) throw new Error(`Millrace did not try the ${way} first`)
        const outcome = {
          ways: [...cutter.ways],
          question,
          uncut: uncut.text,
          isLimited: isLimited || ending.reason === 'length',
          written: tokens.slice(0, kept).join(''),
          text,
          ending: types.includes('done') ? 'done' : ending.code,
        }
        yield { ...judge(outcome), ...outcome }
      }
    }
  } finally {
    await cutter.close()
  }
}
