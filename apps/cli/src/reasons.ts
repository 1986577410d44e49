import { adviseOnTrust } from '@millrace/service'

export function reasonOf(error: unknown): string {
  return (error as Error).message + explainCause(error)
}

/** `fetch` says only "fetch failed", and keeps the reason in its cause. This is that reason, to end a sentence with. */
export function explainCause(error: unknown): string {
  const { cause } = error as { cause?: NodeJS.ErrnoException }
  if (cause?.code === 'ERR_SSL_WRONG_VERSION_NUMBER') return ' (that port does not speak TLS). Try http://'
  return cause?.message || cause?.code ? ` (${cause.message || cause.code})${adviseOnTrust(cause.code)}` : ''
}
