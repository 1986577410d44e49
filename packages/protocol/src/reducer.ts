import type { AnswerEvent, Metadata, ToolUpdate } from './events.ts'
import type { Answer } from './replies.ts'

export function emptyAnswer(): Answer {
  return {
    answerId: '',
    sessionId: '',
    questionId: '',
    status: 'running',
    model: '',
    text: '',
    reasoning: '',
    citations: [],
    tools: [],
    usage: null,
  }
}

/** The answer after one more event. Never changes its arguments, and ignores events that it does not know. */
export function reduceAnswer(answer: Answer, event: AnswerEvent): Answer {
  switch (event.type) {
    case 'text':
      return { ...answer, text: answer.text + event.data }
    case 'reasoning':
      return { ...answer, reasoning: answer.reasoning + event.data.text }
    case 'session':
      return { ...answer, ...event.data }
    case 'metadata':
      return withMetadata(answer, event.data)
    case 'tool':
      return { ...answer, tools: withUpdate(answer, event.data) }
    case 'citation':
      return { ...answer, citations: [...answer.citations, event.data] }
    case 'usage':
      return { ...answer, usage: event.data }
    case 'done':
      return { ...withoutWaiting(answer), status: 'done', ...event.data }
    case 'error':
      return { ...withoutWaiting(answer), status: 'error', error: event.data }
    default:
      return answer
  }
}

function withMetadata(answer: Answer, metadata: Metadata): Answer {
  const { droppedTurns: droppedBefore, omitted: omittedBefore, ...rest } = withoutWaiting(answer)
  const { model, droppedTurns = droppedBefore, omitted = omittedBefore } = metadata
  return {
    ...rest,
    model,
    ...(metadata.continued && { continued: true }),
    ...(metadata.waiting && { waiting: metadata.waiting }),
    ...(droppedTurns ? { droppedTurns } : {}),
    ...(omitted?.length ? { omitted } : {}),
  }
}

function withoutWaiting({ waiting: _, ...answer }: Answer): Answer {
  return answer
}

function withUpdate({ tools, text }: Answer, update: ToolUpdate): Answer['tools'] {
  return tools.some((tool) => tool.callId === update.callId)
    ? tools.map((tool) => (tool.callId === update.callId ? { ...tool, ...update } : tool))
    : [...tools, { ...update, textOffset: text.length }]
}
