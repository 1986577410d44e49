/**
 * Clients hand back the ids of messages and approvals, so each one starts with the id of its answer, and most with the
 * id of an event. That tells where a client stands, with nothing stored.
 */
export interface Mark {
  answerId: string
  position: number
  /** What follows the event's id: in the id of an approval, that of its call. */
  suffix: string
}

export function formatMark(eventId: string, suffix: string): string {
  return `${eventId}.${suffix}`
}

export function parseMark(id: string): Mark | undefined {
  const [, answerId, position = 0, suffix = ''] = /^(\w+)(?:\.\d+\.(\d{1,9})\.(.+))?$/.exec(id) ?? []
  return answerId === undefined ? undefined : { answerId, position: Number(position), suffix }
}
