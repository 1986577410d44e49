import { Pencil } from 'lucide-preact'
import type { VNode } from 'preact'
import type { Turn } from '../state/branches.ts'
import type { Conversation } from '../state/conversation.ts'
import { StoredFiles } from './attachments.tsx'
import { CopyButton, IconButton } from './buttons.tsx'
import { MessageBox } from './message-box.tsx'
import { Versions } from './versions.tsx'

export function Bubble({ message }: { message: string }): VNode | null {
  if (!message.trim()) return null
  return (
    <p class="bubble" dir="auto">
      {message}
    </p>
  )
}

export function QuestionView({ conversation, turn }: { conversation: Conversation; turn: Turn }): VNode {
  const { question, versions } = turn
  // Held by the conversation, since this turn is off the page while its edit is being sent.
  const editing = conversation.editing.value
  const draft = editing?.questionId === question.questionId ? editing.message : undefined
  const setDraft = (message?: string): void => {
    conversation.editing.value = message === undefined ? undefined : { questionId: question.questionId, message }
  }

  const isEmpty = !draft?.trim() && question.attachments.length === 0

  async function send(): Promise<void> {
    if (!isEmpty && (await conversation.edit(question, draft ?? ''))) setDraft()
  }

  return (
    <article class="question">
      <h2 class="visually-hidden">You</h2>
      <StoredFiles key={question.questionId} question={question} />
      {draft === undefined ? (
        <>
          <Bubble message={question.message} />
          <div class="actions">
            {question.message && <CopyButton label="Copy question" text={question.message} />}
            <IconButton
              icon={Pencil}
              label="Edit"
              disabled={conversation.busy.value}
              onClick={() => setDraft(question.message)}
            />
            <Versions
              conversation={conversation}
              of="question"
              answerIds={versions.map(({ answers }) => answers.at(-1)?.answerId)}
              shown={versions.indexOf(question)}
            />
          </div>
        </>
      ) : (
        <div class="composer">
          <MessageBox
            label="Edit your question"
            value={draft}
            focusOn={question.questionId}
            onInput={setDraft}
            onEnter={send}
            onEscape={() => setDraft()}
          />
          <div class="button-row">
            <button type="button" class="button" onClick={() => setDraft()}>
              Cancel
            </button>
            <button type="button" class="button primary" disabled={isEmpty} onClick={send}>
              Send
            </button>
          </div>
        </div>
      )}
    </article>
  )
}
