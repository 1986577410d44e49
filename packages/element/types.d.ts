// Written out, so that the package needs no other.

export interface PageContext {
  name: string
  text: string
}

export interface LocalTool {
  name: string
  description?: string | undefined
  /** A JSON Schema for an object. */
  parameters?: Record<string, unknown> | undefined
  /** Gives text or JSON for the model, which is told the message of whatever is thrown. Check `input`: it is the model's. */
  run(input: Record<string, unknown>, context: { callId: string; signal: AbortSignal | undefined }): unknown
}

/**
 * `<millrace-chat>`, whose attributes are `url`, `assistant`, `owner`, `name` and `autofocus`.
 *
 * @example
 * import '@millrace/element'
 * document.querySelector('millrace-chat').token = getToken
 */
export class MillraceChat extends HTMLElement {
  /** Called for every request, and after a 401 once more, with the refused token. The chat is empty without it. */
  token: string | ((refused?: string) => string | Promise<string>) | undefined
  /** What the user has open. It goes with each question. */
  context: PageContext[] | (() => PageContext[])
  tools: LocalTool[]
}

/** Erases the drafts and unsent questions that this browser keeps for this origin. Call it at sign-out. */
export function forgetUnsent(): Promise<void>

declare global {
  interface HTMLElementTagNameMap {
    'millrace-chat': MillraceChat
  }
}
