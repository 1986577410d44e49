export function answerPath(answerId: string): string {
  return `answers/${segment(answerId)}`
}

export function sessionPath(sessionId: string): string {
  return `sessions/${segment(sessionId)}`
}

export function attachmentPath(questionId: string, index: number): string {
  return `questions/${segment(questionId)}/attachments/${segment(String(index))}`
}

export function collectionPath(name: string, part: 'documents' | 'passages', path?: string): string {
  return ['collections', segment(name), part, ...(path?.split('/').map(segment) ?? [])].join('/')
}

export function userPath(user: string): string {
  return `admin/users/${segment(user)}`
}

export function withQuery(
  path: string,
  query: Record<string, string | string[] | number | boolean | undefined>,
): string {
  const search = new URLSearchParams()
  for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, String(value))
  return search.size ? `${path}?${search}` : path
}

/** No encoding keeps a URL from resolving dots, which would reach another route. */
function segment(id: string): string {
  if (!id || id === '.' || id === '..') throw new TypeError(`"${id}" is not an id`)
  return encodeURIComponent(id)
}
