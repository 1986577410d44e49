import { Check, Copy, type LucideIcon } from 'lucide-preact'
import type { ButtonHTMLAttributes, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useChat } from './chat-context.ts'

type IconButtonProps = { icon: LucideIcon; label: string; class?: string } & Omit<ButtonHTMLAttributes, 'icon' | 'role'>

export function IconButton({ icon: Icon, label, class: kind = '', ...rest }: IconButtonProps): VNode {
  return (
    <button type="button" class={`icon-button ${kind}`} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  )
}

export function CopyButton({ label, text }: { label: string; text: string }): VNode {
  const chat = useChat()
  const [copied, setCopied] = useState(false)
  async function copy(): Promise<void> {
    if (!navigator.clipboard) throw new Error('Browsers let a page copy only over HTTPS. Select the text instead.')
    await navigator.clipboard.writeText(text)
    setCopied(true)
    setTimeout(() => setCopied(false), 1500)
  }
  return (
    <IconButton icon={copied ? Check : Copy} label={copied ? 'Copied' : label} onClick={() => chat.attempt(copy())} />
  )
}
