import type { ChatStore, EmbeddedChat } from '@millrace/protocol/store'
import { Greeting } from '@millrace/web-chat/src/ui/assistants.tsx'
import { IconButton } from '@millrace/web-chat/src/ui/buttons.tsx'
import { type Chat, ChatContext } from '@millrace/web-chat/src/ui/chat-context.ts'
import { ChatPanel } from '@millrace/web-chat/src/ui/chat-panel.tsx'
import { ignoreStrayClicks } from '@millrace/web-chat/src/ui/click-guard.ts'
import { effect, signal, untracked } from '@preact/signals'
import { SquarePen } from 'lucide-preact'
import { render, type VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import styles from './styles.css?inline'

// Unlike a style element, this needs nothing from the page's content security policy.
const sheet = new CSSStyleSheet()
sheet.replaceSync(styles)

export function showChat(root: ShadowRoot, chat: EmbeddedChat): void {
  const frame = Object.assign(document.createElement('div'), { className: 'frame' })
  root.adoptedStyleSheets = [sheet]
  root.append(frame)
  for (const type of ['keydown', 'keypress', 'keyup'] as const) root.addEventListener(type, keepTyping)
  ignoreStrayClicks(root)
  effect(() => {
    const [store, problem] = [chat.store.value, chat.problem.value]
    const signedOut = problem && <SignedOut problem={problem} onRetry={() => chat.connect()} />
    // The question box asks for the focus as it appears, and the user may be typing elsewhere on the page.
    frame.inert = !root.host.hasAttribute('autofocus')
    untracked(() => render(store ? <Panel store={store} /> : signedOut, frame))
    frame.inert = false
  })
}

/** The page cannot see that keys go to a text box, and would take them for its shortcuts. */
function keepTyping(event: Event): void {
  const { key, ctrlKey, metaKey } = event as KeyboardEvent
  const isForPage = ctrlKey || metaKey || key === 'Tab' || key === 'Escape'
  if (!isForPage) event.stopPropagation()
}

function Panel({ store }: { store: ChatStore }): VNode {
  const chat = useMemo((): Chat => ({ store, openSource: signal(undefined) }), [store])
  const { isBlank, session } = store.conversation.value
  return (
    <ChatContext.Provider value={chat}>
      <div class="chat">
        {!isBlank.value && (
          <div class="top-bar">
            <span dir="auto">{session.value?.title}</span>
            <IconButton icon={SquarePen} label="New chat" onClick={() => store.open()} />
          </div>
        )}
        <ChatPanel welcome={<Greeting />} />
      </div>
    </ChatContext.Provider>
  )
}

function SignedOut({ problem, onRetry }: { problem: string; onRetry: () => void }): VNode {
  return (
    <div class="signed-out">
      <p role="alert">{problem}</p>
      <button type="button" class="button" onClick={onRetry}>
        Try again
      </button>
    </div>
  )
}
