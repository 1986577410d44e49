/**
 * Clients hand back the ids of messages and approvals, so each one starts with the id of its answer, and most with the
 * id of an event. That tells where a client stands, with nothing stored.
 */
export interface AnswerPartId {
  answerId: string
  position: number
  /** What follows the event's id: in the id of an approval or of a client's call, the call's own id. */
  suffix: string
}

export function formatAnswerPartId(eventId: string, suffix: string): string {
  return `${eventId}.${suffix}`
}

/** Only a call that the client is to run gets an `AnswerPartId`. */
export function isClientCallId(id: string): boolean {
  return Boolean(parseAnswerPartId(id)?.suffix)
}

export function parseAnswerPartId(id: string): AnswerPartId | undefined {
  const [, answerId, position = 0, suffix = ''] = /^(\w+)(?:\.\d+\.(\d{1,9})\.(.+))?$/s.exec(id) ?? []
  return answerId === undefined ? undefined : { answerId, position: Number(position), suffix }
}
