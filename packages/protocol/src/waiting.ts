import type { Waiting } from './events.ts'

const NOTICES: Record<Waiting, string> = {
  slow: 'The model has sent nothing for a while. It may be busy, or still thinking.',
  retry: 'The call to the model failed. Trying again…',
  fallback: 'The call to the model failed. Trying another model…',
}

/**
 * Why an answer is held up, as a sentence for its reader.
 *
 * @example
 * if (answer.waiting) status.textContent = describeWaiting(answer.waiting)
 */
export function describeWaiting(waiting: Waiting): string {
  // A newer server may know more reasons.
  return NOTICES[waiting] ?? 'Still waiting for the model.'
}
