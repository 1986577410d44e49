import { type PageContext, wellFormed } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import { lastNumber } from '../answer/citations.ts'
import type { FileCache } from '../answer/file-cache.ts'
import type { FileIndex } from '../answer/file-index.ts'
import type { AnswerSpec, BroughtFiles } from '../answer/spec.ts'
import { assistantOf } from '../assistants/choice.ts'
import { ChatError } from '../errors.ts'
import type { Entry } from '../log/entry.ts'
import type { Message, NamedModel } from '../model/model.ts'
import type { Settings } from '../settings.ts'
import type { AdmissionFacts, Placing, SessionState } from '../store/admission.ts'
import type { Queries } from '../store/database.ts'
import type { Ask } from './ask.ts'
import type { Attached } from './attachment-reader.ts'
import { fitBroughtFiles } from './brought-files.ts'

/** A question on its way in. It is the same for each try at storing it. */
export interface Arrival {
  caller: Caller
  owner: string
  ask: Ask
  placing: Placing
  settings: Settings
  queries: Queries
  requestKey: string | undefined
  questionId: string
  answerId: string
  /** What it takes over from an earlier answer. */
  inherited: Entry[]
  /** The conversation that the client brought. */
  context: Message[] | undefined
  /** The files of `context`, until `addFilesToContext` has put them into it. */
  broughtFiles: Map<Message, Attached>
  /** What did not fit of those files. */
  lackingFiles?: BroughtFiles
  attached: Attached
  areFilesStaged?: boolean
}

/** What a question's row holds of the request. `attachments` and `pageContext` are JSON. */
interface QuestionContent {
  message: string
  attachments: string
  pageContext: string | null
}

/** Roughly what a question's rows and index entries take up, besides their text. */
const ROW_BYTES = 1000

/** Puts the files of a client's conversation into its messages, as far as they fit the model. */
export async function addFilesToContext(
  arrival: Arrival,
  model: NamedModel,
  indexes: FileCache<FileIndex>,
): Promise<void> {
  const { ask, context = [], broughtFiles } = arrival
  const { messages, lacking } = await fitBroughtFiles(arrival, indexes, context, broughtFiles, ask.message ?? '', model)
  arrival.context = messages
  arrival.lackingFiles = lacking
  broughtFiles.clear()
}

/** `stored` is a question that is being answered again, and so keeps its content. */
export function contentOf({ ask, attached }: Arrival, stored: QuestionContent | undefined): QuestionContent {
  if (stored) return { message: stored.message, attachments: stored.attachments, pageContext: stored.pageContext }
  return {
    message: wellFormed(ask.message ?? ''),
    attachments: JSON.stringify(attached.files),
    pageContext: ask.context?.length ? storedContext(ask.context) : null,
  }
}

/** What counts against `limits.storedBytes`. `question` is undefined where it is stored already. */
export function bytesToStore(
  { ask, attached }: Arrival,
  question: QuestionContent | undefined,
  context: string | undefined,
): number {
  let bytes = ROW_BYTES + Buffer.byteLength(context ?? '') + Buffer.byteLength(ask.echo ?? '')
  if (question) bytes += Buffer.byteLength(question.message) + Buffer.byteLength(question.pageContext ?? '')
  for (const content of attached.contents) bytes += content.length
  return bytes
}

export function refuseClientInstructions({ settings, ask }: Arrival, assistant: string | undefined): void {
  if (assistantOf(settings, assistant).clientInstructions !== 'refuse') return
  if (!ask.options?.context?.some(({ role }) => role === 'system')) return
  throw new ChatError('instructions_refused', `The assistant ${assistant} takes no system message. Leave it out.`)
}

export function specOf(
  { caller, ask, context: brought, lackingFiles }: Arrival,
  facts: AdmissionFacts,
  chosen: Pick<AnswerSpec, 'assistant' | 'model' | 'pageContext'>,
): AnswerSpec {
  const { options, requestId, traceparent, stopOnDisconnect, temporary } = ask
  const unlisted = (facts.session?.visibility ?? visibilityOf(ask)) !== 'listed' || undefined
  const context = brought ?? (facts.context && JSON.parse(facts.context.messages))
  return {
    ...options,
    lastCitation: (facts.session?.lastCitation ?? lastNumber(options?.citations ?? [])) || undefined,
    context,
    broughtFiles: lackingFiles,
    caller,
    requestId,
    traceparent,
    ...chosen,
    stopOnDisconnect,
    temporary,
    unlisted,
  }
}

export function visibilityOf({ temporary, unlisted }: Ask): SessionState['visibility'] {
  if (temporary) return 'temporary'
  return unlisted ? 'unlisted' : 'listed'
}

function storedContext(context: PageContext[]): string {
  return JSON.stringify(context.map(({ name, text }) => ({ name: wellFormed(name), text: wellFormed(text) })))
}
