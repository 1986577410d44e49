import { describeError } from '@millrace/protocol/store'
import { X } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { IconButton } from './buttons.tsx'

interface Props {
  title: string
  kind?: 'centred' | 'from-right' | 'from-left' | 'picture'
  /** What has failed in it. The page's own notices are behind it. */
  problem?: string
  onClose: () => void
  children: ComponentChildren
}

/** A native modal dialog, which brings the focus trap, Escape, and the return of focus. */
export function Dialog({ title, kind = 'centred', problem, onClose, children }: Props): VNode {
  const element = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = element.current
    dialog?.showModal()
    return () => dialog?.close()
  }, [])
  return (
    <dialog ref={element} class={kind} aria-label={title} closedby="any" onClose={onClose}>
      <div class="dialog-header">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      {problem && (
        <p class="banner problem" role="alert">
          {problem}
        </p>
      )}
      {children}
    </dialog>
  )
}

interface ConfirmProps extends Omit<Props, 'kind' | 'problem'> {
  action: string
  tone?: 'danger' | 'primary'
  onConfirm: () => Promise<void>
}

export function Confirm({ title, action, tone = 'danger', onConfirm, onClose, children }: ConfirmProps): VNode {
  const [problem, setProblem] = useState('')
  return (
    <Dialog title={title} problem={problem} onClose={onClose}>
      <p>{children}</p>
      <div class="button-row">
        <button type="button" class="button" onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          class={`button ${tone}`}
          onClick={() => onConfirm().then(onClose, (error) => setProblem(describeError(error)))}
        >
          {action}
        </button>
      </div>
    </Dialog>
  )
}
