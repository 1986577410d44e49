import { RefusalError } from '@millrace/protocol/client'
import { describeError } from '@millrace/protocol/store'
import { CircleAlert, LoaderCircle } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'
import { useStore } from './chat-context.ts'

export interface Loading<Value> {
  value?: Value | undefined
  problem?: string
  /** It no longer exists, so trying again cannot help. */
  isGone?: boolean
  /** Reads again. The old value stays on screen meanwhile. */
  reload(): void
}

/** Reads something from the server, and afresh when `inputs` change. A reply to earlier inputs is never shown. */
export function useLoading<Value>(load: (signal: AbortSignal) => Promise<Value>, inputs: unknown[]): Loading<Value> {
  const { connection, problems } = useStore()
  const key = JSON.stringify(inputs)
  const [state, setState] = useState<Omit<Loading<Value>, 'reload'> & { key: string }>()
  const [attempt, setAttempt] = useState(0)
  useLayoutEffect(() => {
    const reading = new AbortController()
    const { signal } = reading
    connection.prioritize(load(signal), true).then(
      (value) => signal.aborted || setState({ key, value }),
      (error) =>
        signal.aborted ||
        problems.endsSignIn(error) ||
        setState({ key, problem: describeError(error), isGone: error instanceof RefusalError && error.status === 404 }),
    )
    return () => reading.abort()
  }, [key, attempt])
  return { ...(state?.key === key && state), reload: () => setAttempt((count) => count + 1) }
}

/** Shows a value once it has come, and until then that it is awaited or why it is missing. */
export function Loaded<Value>({
  from: { value, problem, isGone, reload },
  children,
}: {
  from: Loading<Value>
  children: (value: Value) => ComponentChildren
}): VNode {
  if (value !== undefined) return <>{children(value)}</>
  return problem ? (
    <p class="banner problem" role="alert">
      <CircleAlert /> <span>{problem}</span>
      {!isGone && (
        <button type="button" class="button" onClick={reload}>
          Try again
        </button>
      )}
    </p>
  ) : (
    <p class="banner" role="status">
      <LoaderCircle class="spin" /> <span>Loading…</span>
    </p>
  )
}
