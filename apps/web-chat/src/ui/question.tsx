import type { Conversation, Edit, Outgoing, Turn } from '@millrace/protocol/store'
import { Clock, Pencil, WifiOff } from 'lucide-preact'
import type { VNode } from 'preact'
import { Waiting } from './answer.tsx'
import { FileList } from './attachments.tsx'
import { CopyButton, IconButton } from './buttons.tsx'
import { useStore } from './chat-context.ts'
import { MessageBox } from './message-box.tsx'
import { Versions } from './versions.tsx'

interface Props {
  conversation: Conversation
  turn: Turn
}

function Message({ message, files }: Edit): VNode {
  return (
    <>
      <FileList label="Attached files" files={files} />
      {message.trim() && (
        <p class="bubble" dir="auto">
          {message}
        </p>
      )}
    </>
  )
}

export function QuestionView({ conversation, turn }: Props): VNode {
  const { files } = useStore()
  const { question, versions } = turn
  const edit = conversation.editOf(question)
  return (
    <article class="question">
      <h2 class="visually-hidden">You</h2>
      {edit ? (
        <Editor conversation={conversation} turn={turn} edit={edit} />
      ) : (
        <>
          <Message message={question.message} files={files.of(question)} />
          <div class="actions">
            {question.message && <CopyButton label="Copy question" content={() => ({ text: question.message })} />}
            <IconButton
              icon={Pencil}
              label="Edit"
              disabled={conversation.busy.value}
              onClick={() => conversation.edit(question)}
            />
            <Versions
              conversation={conversation}
              of="question"
              versions={versions.map(({ answers }) => answers)}
              shown={versions.indexOf(question)}
            />
          </div>
        </>
      )}
    </article>
  )
}

function Editor({ conversation, turn: { question }, edit: { message, files } }: Props & { edit: Edit }): VNode {
  const send = (): void => conversation.sendEdit(question)
  const cancel = (): void => conversation.cancelEdit(question)
  const busy = conversation.busy.value
  return (
    <div class="composer">
      <FileList
        label="Attached files"
        files={files}
        onRemove={(file) => conversation.edit(question, { files: files.filter((other) => other !== file) })}
      />
      <MessageBox
        label="Edit your question"
        value={message}
        focusOn={question.questionId}
        onInput={(value) => conversation.edit(question, { message: value })}
        onEnter={send}
        onEscape={cancel}
      />
      <div class="button-row">
        {busy && <span class="quiet">An edit can be sent when the answer has ended.</span>}
        <button type="button" class="button" onClick={cancel}>
          Cancel
        </button>
        <button
          type="button"
          class="button primary"
          disabled={busy || (!message.trim() && files.length === 0)}
          onClick={send}
        >
          Send
        </button>
      </div>
    </div>
  )
}

/** A question that the server does not have yet, with what it is waiting for. */
export function OutgoingView({ conversation, outgoing }: { conversation: Conversation; outgoing: Outgoing }): VNode {
  const state = describeOutgoing(outgoing)
  return (
    <div class="turn">
      <div class="question">
        <Message {...outgoing} />
        {state && (
          <div class="actions outgoing">
            <span role="status">{state}</span>
            <button type="button" class="button" onClick={() => conversation.withdraw(outgoing)}>
              Take back
            </button>
          </div>
        )}
      </div>
      {!state && <Waiting note={conversation.stopping.value ? 'Stopping…' : undefined} />}
    </div>
  )
}

function describeOutgoing({ status, progress }: Outgoing): VNode | undefined {
  if (status === 'waiting')
    return (
      <>
        <Clock /> Waiting for the answer before it
      </>
    )
  if (status === 'retrying')
    return (
      <>
        <WifiOff /> Not sent yet. Trying again…
      </>
    )
  if (progress !== undefined)
    return (
      <>
        Uploading <progress aria-label="Upload" value={progress} />
      </>
    )
}
