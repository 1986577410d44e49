export interface Running {
  url: string
  /** Absent where tokens come from the user's own issuer. */
  token: string | undefined
  isOffline: boolean
  quotesManual: boolean
}

/** What `start` prints. Each line that is to be copied works by itself. */
export function welcome({ url, token, isOffline, quotesManual }: Running): string {
  const body = JSON.stringify({ message: quotesManual ? 'How do I resume a stream?' : 'What can you help me with?' })
  const documents = quotesManual ? 'the Millrace manual' : 'your documents'
  const offline =
    `No model is set, so answers are quotations from ${documents}.\n` +
    'For a model, set OPENAI_BASE_URL, OPENAI_API_KEY and MILLRACE_MODEL.'
  const paragraphs = [
    `Millrace is running at ${url}. Ctrl-C stops it.`,
    isOffline && offline,
    `Open the web chat:\n  ${url}/${token ? `#token=${token}` : ''}`,
    `Or stream an answer:\n  curl -N ${url}/v1/chat -H "Authorization: Bearer ${token ?? '$MILLRACE_TOKEN'}" -d '${body}'`,
    token ? `Your token:\n  ${token}` : 'Set MILLRACE_TOKEN to a token from your issuer.',
  ]
  return paragraphs.filter(Boolean).join('\n\n')
}
