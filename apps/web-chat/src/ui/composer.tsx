import type { Conversation } from '@millrace/protocol/store'
import { ArrowUp, ListEnd, Paperclip, Square } from 'lucide-preact'
import type { VNode } from 'preact'
import { useMemo, useRef } from 'preact/hooks'
import { FileList } from './attachments.tsx'
import { IconButton } from './buttons.tsx'
import { ClickGuard } from './click-guard.ts'
import { FileInput } from './file-input.tsx'
import { MessageBox } from './message-box.tsx'
import { focusUnlessTouch, useTypingGoesTo } from './typing.ts'

export function Composer({ conversation }: { conversation: Conversation }): VNode {
  const box = useRef<HTMLTextAreaElement>(null)
  const guard = useMemo(() => new ClickGuard(), [])
  const { message, files } = conversation.draft.value
  const busy = conversation.busy.value
  const isEmpty = !message.trim() && files.length === 0
  useTypingGoesTo(box)

  function onSendOrStop(event: MouseEvent): void {
    focusUnlessTouch(box.current)
    if ((!busy && isEmpty) || !guard.takes(event)) return
    if (busy) conversation.stop()
    else conversation.send()
  }

  function onQueue(): void {
    focusUnlessTouch(box.current)
    conversation.send()
  }

  function onFiles(added: File[]): void {
    void conversation.attach(added)
    focusUnlessTouch(box.current)
  }

  return (
    <div class="composer">
      <FileList label="Files to send" files={files} onRemove={(file) => conversation.detach(file)} />
      <MessageBox
        label="Ask anything"
        boxRef={box}
        value={message}
        focusOn={conversation}
        onInput={(value) => conversation.type(value)}
        onEnter={() => conversation.send()}
        onEscape={() => conversation.stop()}
      />
      <div class="composer-tools">
        <FileInput onFiles={onFiles} takesPaste>
          {(pick) => <IconButton class="attach" icon={Paperclip} label="Attach documents or images" onClick={pick} />}
        </FileInput>
        {busy && !isEmpty && <IconButton icon={ListEnd} label="Ask after this answer" onClick={onQueue} />}
        <IconButton
          key="send"
          class={busy ? 'send stop' : 'send'}
          icon={busy ? Square : ArrowUp}
          label={busy ? 'Stop' : 'Send'}
          aria-disabled={guard.resting.value || (!busy && isEmpty)}
          onClick={onSendOrStop}
        />
      </div>
    </div>
  )
}
