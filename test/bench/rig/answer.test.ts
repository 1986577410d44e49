import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Answer } from './answer.ts'
import { protocols, readAnswer } from './protocols.ts'
import { texts } from './texts.ts'

const TOKENS = 12

const json = (chunk) => `data: ${JSON.stringify(chunk)}\n\n`

/** For each protocol, how a piece of text is sent, and the proper ending. */
const wires = {
  millrace: [(text) => `data: ${text.replaceAll('\n', '\ndata: ')}\n\n`, 'event: done\ndata: {"reason":"stop"}\n\n'],
  completions: [
    (content) => json({ choices: [{ delta: { content } }] }),
    `${json({ choices: [{ delta: {}, finish_reason: 'stop' }] })}data: [DONE]\n\n`,
  ],
  aiSdk: [
    (delta) => json({ type: 'text-delta', delta }),
    `${json({ type: 'finish', finishReason: 'stop' })}data: [DONE]\n\n`,
  ],
  agUi: [
    (delta) => json({ type: 'TEXT_MESSAGE_CONTENT', delta }),
    json({ type: 'RUN_FINISHED', outcome: { type: 'success' } }),
  ],
}

const faults = {
  lost: (tokens, at) => tokens.toSpliced(at, 1),
  doubled: (tokens, at) => tokens.toSpliced(at, 0, tokens[at]),
  'out of order': (tokens, at) => tokens.with(at, tokens.at(at - 1)).with(at - 1, tokens[at]),
  'cut short': (tokens, at) => tokens.with(at, tokens[at].slice(0, -1)),
  'lost with all that follow it': (tokens, at) => tokens.slice(0, at),
  'followed by a stray character': (tokens, at) => tokens.with(at, `${tokens[at]}~`),
}

const plans = fc.record({ id: fc.nat(), text: fc.constantFrom(...Object.keys(texts)) })

function plan({ id, text }) {
  const answer = Object.assign(new Answer({ tokens: TOKENS, text }), { id })
  return { answer, tokens: Array.from({ length: TOKENS }, (_, index) => texts[text][answer.placeOf(index)]) }
}

describe.for(Object.keys(protocols))("the benchmark's check of an answer, in the protocol %s", (name) => {
  const [frame, ending] = wires[name]

  function read(answer, pieces, last = ending) {
    const connection = { send: async (_request, onText) => onText(pieces.map(frame).join('') + last) }
    return readAnswer(connection, {}, answer, protocols[name])
  }

  test('passes the whole text, however its tokens were merged or split', async () => {
    await fc.assert(
      fc.asyncProperty(plans, fc.integer({ min: 1, max: 100 }), async (planned, size) => {
        const { answer, tokens } = plan(planned)
        await read(answer, tokens.join('').match(new RegExp(`.{1,${size}}`, 'gsu')))
        expect(answer.received).toBe(TOKENS)
      }),
      { numRuns: 20 },
    )
  })

  test.for(Object.keys(faults))('fails when any one token is %s', async (fault) => {
    await fc.assert(
      fc.asyncProperty(plans, async (planned) => {
        for (let at = 0; at < TOKENS; at++) {
          const { answer, tokens } = plan(planned)
          const spoilt = faults[fault](tokens, at)
          // Two equal tokens may change places.
          if (spoilt.join('') !== tokens.join('')) await expect(read(answer, spoilt)).rejects.toThrow('Wrong answer')
        }
      }),
      { numRuns: 4 },
    )
  })

  test('fails when text comes after the ending', async () => {
    const { answer, tokens } = plan({ id: 1, text: 'english' })
    await expect(read(answer, tokens.slice(0, -1), ending + frame(tokens.at(-1)))).rejects.toThrow('after its ending')
  })

  test.for([0, 2])('fails with %i endings', async (count) => {
    const { answer, tokens } = plan({ id: 1, text: 'english' })
    await expect(read(answer, tokens, ending.repeat(count))).rejects.toThrow(`it had ${count} proper endings`)
  })
})
