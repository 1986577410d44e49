import { useSignal } from '@preact/signals'
import { ArrowUp, Paperclip, Square } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useMemo, useRef } from 'preact/hooks'
import type { Conversation } from '../state/conversation.ts'
import { faultOf, faultOfContent } from '../state/files.ts'
import { draft } from '../state/preferences.ts'
import { ChosenFile } from './attachments.tsx'
import { IconButton } from './buttons.tsx'
import { useChat } from './chat-context.ts'
import { ClickGuard } from './click-guard.ts'
import { MessageBox } from './message-box.tsx'
import { focusUnlessTouch, useTypingGoesTo } from './typing.ts'

export function Composer({ conversation }: { conversation: Conversation }): VNode {
  const chat = useChat()
  const files = useSignal<File[]>([])
  const picker = useRef<HTMLInputElement>(null)
  const box = useRef<HTMLTextAreaElement>(null)
  const guard = useMemo(() => new ClickGuard(), [])
  useTypingGoesTo(box)
  const busy = conversation.busy.value
  const isEmpty = (): boolean => !draft.value.trim() && files.value.length === 0

  function attach(added: FileList | null | undefined): void {
    const all = [...files.value, ...(added ?? [])]
    chat.notice.value = faultOf(all) ?? ''
    if (chat.notice.value) return
    // They are listed before they are read, so that a quick Send cannot leave one behind.
    files.value = all
    for (const file of added ?? []) void dropIfRefused(file)
  }

  async function dropIfRefused(file: File): Promise<void> {
    const fault = await faultOfContent(file)
    if (!fault) return
    files.value = files.value.filter((other) => other !== file)
    chat.notice.value = `${chat.notice.value} ${fault}`.trim()
  }

  async function send(): Promise<void> {
    if (isEmpty() || conversation.busy.value) return
    const [message, sent] = [draft.value, files.value]
    draft.value = ''
    files.value = []
    if (await conversation.ask(message, sent)) return
    // What was refused is given back, before anything that has been typed since.
    draft.value = [message, draft.value].filter(Boolean).join('\n')
    files.value = [...sent, ...files.value]
  }

  const stop = (): unknown => chat.attempt(conversation.stop())

  function onClick(event: MouseEvent): void {
    focusUnlessTouch(box.current)
    if ((busy || !isEmpty()) && guard.takes(event)) void (busy ? stop() : send())
  }

  useEffect(() => {
    const mounted = new AbortController()
    const take = (event: Event, data: DataTransfer | null): void => {
      if (!data?.types.includes('Files')) return
      event.preventDefault()
      if (event.type !== 'dragover') attach(data.files)
    }
    addEventListener('dragover', (event) => take(event, event.dataTransfer), mounted)
    addEventListener('drop', (event) => take(event, event.dataTransfer), mounted)
    // Office programs put a picture of the selection beside its text, and the text is what was meant.
    document.addEventListener(
      'paste',
      (event) => event.clipboardData?.getData('text/plain') || take(event, event.clipboardData),
      mounted,
    )
    return () => mounted.abort()
  }, [])

  return (
    <div class="composer">
      {files.value.length > 0 && (
        <ul class="files" aria-label="Files to send">
          {files.value.map((file, index) => (
            <ChosenFile
              file={file}
              onRemove={() => {
                files.value = files.value.toSpliced(index, 1)
              }}
            />
          ))}
        </ul>
      )}
      <MessageBox
        label="Ask anything"
        boxRef={box}
        value={draft.value}
        focusOn={conversation}
        onInput={(value) => {
          draft.value = value
        }}
        onEnter={send}
        onEscape={stop}
      />
      <div class="composer-tools">
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            attach(currentTarget.files)
            currentTarget.value = ''
          }}
        />
        <IconButton icon={Paperclip} label="Attach images or text files" onClick={() => picker.current?.click()} />
        {busy ? (
          <IconButton
            class="send stop"
            icon={Square}
            label="Stop"
            aria-disabled={guard.resting.value}
            onClick={onClick}
          />
        ) : (
          <IconButton
            class="send"
            icon={ArrowUp}
            label="Send"
            aria-disabled={isEmpty() || guard.resting.value}
            onClick={onClick}
          />
        )}
      </div>
    </div>
  )
}
