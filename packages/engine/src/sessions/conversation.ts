import { buffer } from 'node:stream/consumers'
import type { Attachment, Citation } from '@millrace/protocol'
import type { FileInfo } from '../answer/attachments.ts'
import { answerMessages, endedAnswerMessages } from '../answer/messages.ts'
import { openCalls, type Transcript, toTranscript } from '../answer/transcript.ts'
import { deserialize } from '../log/entry.ts'
import type { Message } from '../model/model.ts'
import { type ExchangeRow, outlineChain, readExchanges } from '../store/chains.ts'
import { readFile } from '../store/files.ts'
import type { Sql } from '../store/schema.ts'
import { inSmallBatches } from '../yield.ts'
import type { ReadAccess } from './turns.ts'

/** A session's first question and answer, in the form in which a client would bring them. */
export interface Exchange {
  /** JSON: the messages that came with the question. */
  brought: string
  /** Blank where the session only goes on with the turn of the one that it follows. */
  question: { message: string; attachments: Attachment[] }
  answer: Message[]
  citations: Citation[]
  /** The request's `echo`. Only a session that follows no other has it here. */
  echo: string | null
}

const LINKS_AT_ONCE = 200

/** The exchange of a session, and then those of the sessions that it follows. One that was erased is left out. */
export async function* eachExchange({ owner, sql }: ReadAccess, sessionId: string): AsyncGenerator<Exchange> {
  for (let next: string | null | undefined = sessionId; next; ) {
    const links = await outlineChain(sql, next, LINKS_AT_ONCE)
    for await (const batch of inSmallBatches(links.filter((link) => link.owner === owner))) {
      const answerIds = batch.map(({ answerId }) => answerId)
      const rows = new Map((await readExchanges(sql, answerIds)).map((row) => [row.answerId, row]))
      for (const row of answerIds.flatMap((id) => rows.get(id) ?? [])) yield await toExchange(sql, row)
    }
    next = links.at(-1)?.follows
  }
}

async function toExchange(sql: Sql, row: ExchangeRow): Promise<Exchange> {
  const attachments: Attachment[] = []
  for (const [index, { name, mediaType, size }] of (JSON.parse(row.attachments) as FileInfo[]).entries()) {
    const bytes = await buffer(readFile(sql, row.questionId, index, size))
    attachments.push({ name, mediaType, data: bytes.toString('base64') })
  }
  const transcript = toTranscript(deserialize(row.entries))
  return {
    brought: row.brought ?? '[]',
    question: { message: row.message, attachments },
    answer: messagesOf(transcript),
    citations: transcript.citations,
    echo: row.echo,
  }
}

/** Calls that were left to the client keep the ids that it was shown, by which admission finds the rest again. */
function messagesOf(transcript: Transcript): Message[] {
  const calls = openCalls(transcript).filter(({ callId }) => transcript.tools.get(callId)?.status === 'awaiting_client')
  if (calls.length === 0) return endedAnswerMessages(transcript)
  return [
    ...answerMessages({ ...transcript, steps: [] }),
    {
      role: 'assistant',
      text: transcript.steps.map(({ text }) => text).join('\n\n'),
      calls: calls.map(({ callId, ...call }) => ({ ...call, id: callId })),
    },
  ]
}
