import { Check, Copy, type LucideIcon } from 'lucide-preact'
import type { ButtonHTMLAttributes, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useStore } from './chat-context.ts'
import { type Copied, copy } from './clipboard.ts'

type IconButtonProps = { icon: LucideIcon; label: string; class?: string } & Omit<ButtonHTMLAttributes, 'icon' | 'role'>

export function IconButton({ icon: Icon, label, class: kind = '', ...rest }: IconButtonProps): VNode {
  return (
    <button type="button" class={`icon-button ${kind}`} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  )
}

export function CopyButton({ label, content }: { label: string; content: (button: HTMLElement) => Copied }): VNode {
  const store = useStore()
  const [copied, setCopied] = useState(false)
  async function onClick({ currentTarget }: MouseEvent): Promise<void> {
    setCopied(await store.attempt(copy(content(currentTarget as HTMLElement))))
    setTimeout(() => setCopied(false), 1500)
  }
  return <IconButton icon={copied ? Check : Copy} label={copied ? 'Copied' : label} onClick={onClick} />
}
