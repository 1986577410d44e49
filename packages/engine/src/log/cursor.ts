/** A place in an answer. It is the id of the event that ends there. */
export interface Cursor {
  answerId: string
  epoch: number
  end: number
}

export function formatCursor(answerId: string, epoch: number, end: number): string {
  return `${answerId}.${epoch}.${end}`
}

export function parseCursor(text: string): Cursor | undefined {
  const [, answerId, epoch, end] = /^([\w-]{1,64})\.(\d{1,9})\.(\d{1,9})$/.exec(text) ?? []
  return answerId === undefined ? undefined : { answerId, epoch: Number(epoch), end: Number(end) }
}
