import { buffer } from 'node:stream/consumers'
import type { AliasedTurn, JsonPieces, Message } from '@millrace/engine'
import { type Answer, quoteLongNumbers } from '@millrace/protocol'
import type { Call } from '../http/route.ts'
import { asGiven, outcomeOf, sourcePart } from './parts.ts'

const STEP_START = { type: 'step-start' }

/** A chat's current branch, as a JSON list of UI messages. */
export async function* messagesJson(call: Call, alias: string): JsonPieces {
  let separator = ''
  yield '['
  for await (const message of eachMessage(call, alias)) {
    yield separator + quoteLongNumbers(JSON.stringify(message))
    separator = ','
  }
  yield ']'
}

async function* eachMessage(call: Call, alias: string): AsyncGenerator<object> {
  const { brought, turns } = await call.chat.sessions.branchByAlias(call.caller, alias)
  for (const [index, message] of brought.entries()) {
    const { role, text } = message
    if (role === 'system' || role === 'tool') continue
    const parts = [...textParts('text', text), ...broughtCall(message, brought[index + 1])]
    yield { id: `earlier-${index}`, role, parts }
  }
  for await (const turn of turns) {
    yield await userMessage(call, turn)
    // A message has no way to say that it is unfinished. Resuming the stream brings a running answer.
    if (turn.answer.status !== 'running') yield assistantMessage(turn.answer)
  }
}

/** An imported message has one call at most, and its result comes next. */
function broughtCall(message: Message, next: Message | undefined): object[] {
  const call = message.role === 'assistant' && message.calls?.[0]
  if (!call) return []
  const outcome = { state: 'output-available', input: asGiven(call.arguments), output: asGiven(next?.text ?? '') }
  return [{ type: 'dynamic-tool', toolName: call.name, toolCallId: call.id, providerExecuted: true, ...outcome }]
}

async function userMessage({ chat, caller }: Call, { question, alias }: AliasedTurn): Promise<object> {
  const { questionId, message, attachments } = question
  const parts: object[] = []
  for (const index of attachments.keys()) {
    const { name: filename, mediaType, bytes } = await chat.sessions.attachment(caller, questionId, index)
    const url = `data:${mediaType};base64,${(await buffer(bytes)).toString('base64')}`
    parts.push({ type: 'file', filename, mediaType, url })
  }
  return { id: alias ?? questionId, role: 'user', parts: [...parts, ...textParts('text', message)] }
}

function assistantMessage(answer: Answer): object {
  const { text, reasoning, tools, citations, ...metadata } = answer
  const parts: object[] = [STEP_START, ...textParts('reasoning', reasoning, 'done')]
  let offset = 0
  for (const [index, call] of tools.entries()) {
    parts.push(...textParts('text', text.slice(offset, call.textOffset), 'done'), toolPart(call))
    offset = call.textOffset
    if (tools[index + 1]?.textOffset !== offset) parts.push(STEP_START)
  }
  parts.push(...textParts('text', text.slice(offset), 'done'), ...citations.map(sourcePart))
  return { id: answer.answerId, role: 'assistant', metadata, parts }
}

function textParts(type: 'text' | 'reasoning', text: string, state?: 'done'): object[] {
  return text === '' ? [] : [{ type, text, state }]
}

function toolPart(call: Answer['tools'][number]): object {
  const { callId, name, status, arguments: input = {}, byClient } = call
  return {
    ...(byClient ? { type: `tool-${name}` } : { type: 'dynamic-tool', toolName: name }),
    toolCallId: callId,
    providerExecuted: true,
    input,
    ...outcomeOf(call),
    ...(status === 'denied' && { approval: { id: callId, approved: false } }),
  }
}
