import { buffer } from 'node:stream/consumers'
import type { Attachment } from '@millrace/protocol'
import type { FileInfo } from '../answer/attachments.ts'
import { answerMessages, endedAnswerMessages } from '../answer/messages.ts'
import { openCalls, type Transcript, toTranscript } from '../answer/transcript.ts'
import { notFound } from '../errors.ts'
import type { Message } from '../model/model.ts'
import { readSpec, type StoredAnswer } from '../store/answers.ts'
import { readFile } from '../store/files.ts'
import { findQuestion } from '../store/questions.ts'
import type { ReadAccess } from './turns.ts'

/** A session's first exchange with the history that was brought to it, in the form in which a client would bring it all. */
export interface Conversation {
  context: Message[]
  question: { message: string; attachments: Attachment[] }
  answer: Message[]
}

export async function readConversation({ owner, sql, logs }: ReadAccess, answer: StoredAnswer): Promise<Conversation> {
  const { answerId, questionId } = answer
  const { context } = await readSpec(sql, answerId)
  const entries = await logs.read(answerId)
  const question = await findQuestion(sql, owner, questionId)
  if (!question) throw notFound('answer')
  const attachments: Attachment[] = []
  for (const [index, { name, mediaType, size }] of (JSON.parse(question.attachments) as FileInfo[]).entries()) {
    const bytes = await buffer(readFile(sql, questionId, index, size))
    attachments.push({ name, mediaType, data: bytes.toString('base64') })
  }
  return {
    context: JSON.parse(context ?? '[]'),
    question: { message: question.message, attachments },
    answer: messagesOf(toTranscript(entries)),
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
