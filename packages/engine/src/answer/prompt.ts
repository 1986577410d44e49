import { cut, type Omission } from '@millrace/protocol'
import type { Assistant } from '../assistants/settings.ts'
import type { Message, NamedModel, ToolSpec } from '../model/model.ts'
import { retellCalls } from '../model/wire/history.ts'
import type { StoredTurn } from '../store/questions.ts'
import type { Tool } from '../tools/tool.ts'
import { yieldIfBusy } from '../yield.ts'
import type { Allowance, Sent } from './allowance.ts'
import { isImage, type StoredFile } from './attachments.ts'
import { answerIn, fitEarlierTurns, tokensOf, withAdmittedImages } from './earlier-turns.ts'
import { FileRoom } from './file-room.ts'
import { FILE_TOOL } from './file-tool.ts'
import { type ImageChoices, ImageRoom } from './image-room.ts'
import { contextTexts, systemMessages } from './instructions.ts'
import { answerMessages, questionMessage, questionText, SHORTENED, withResultImages } from './messages.ts'
import type { History } from './run.ts'
import type { AnswerSpec } from './spec.ts'
import { estimateMessages, estimateTools, undercount } from './tokens.ts'
import type { Transcript } from './transcript.ts'

export interface PromptInput {
  questionId: string
  spec: AnswerSpec
  assistant: Assistant
  /** The model that is called, which may be a fallback. */
  model: NamedModel
  /** The model that was asked for. */
  askedModel: NamedModel
  tools: (ToolSpec & Pick<Tool, 'guide'>)[]
  /** The names of those that no model can be offered. */
  unusableTools: string[]
  /** The model may still call tools, so it can be offered one to search long attachments. */
  mayCallTools?: boolean
  transcript: Transcript
  /** Asks the model to go on with its unfinished message. */
  instruction?: string | undefined
  allowance: Allowance
}

export interface Prompt {
  messages: Message[]
  tools: ToolSpec[]
  /** By Millrace's own count. `size.tokens` is raised where the provider has counted more. */
  estimatedTokens: number
  size: Omit<Sent, 'outputTokens'>
  droppedTurns: number
  /** All that was left out or shortened. */
  omitted: Omission[]
}

const USUAL_OUTPUT_TOKENS = 4096
const MOST_NAMES = 10

/**
 * Derives a prompt from the store. Its parts take their room in this order: the instructions, the tools, the current
 * turn, and then as many earlier turns as fit. Whatever a part leaves out, it names in `omitted`.
 */
export async function buildPrompt(history: History, input: PromptInput): Promise<Prompt> {
  const { spec, assistant, model, askedModel, allowance } = input
  const { contextTokens } = model
  const promptTokens = promptRoom(model)
  await yieldIfBusy()
  // A little more than fits, so that one read usually reaches the first turn that does not.
  const branch = await history.readBranch(input.questionId, Math.ceil(promptTokens * 1.25))
  const [question, previous] = branch
  if (!question) throw new Error('The question of a running answer is not stored')
  await yieldIfBusy()
  const scale = undercount(countedAttempts(input, previous))

  const { tools, omitted: omittedTools } = fitTools(input.tools, allowance.limit('tools'))
  const offered = input.tools.slice(0, tools.length)
  const instructions = systemMessages(askedModel.systemPrompt ? askedModel : model, assistant, spec, offered)
  const fixedTokens = estimateMessages(instructions) + estimateTools(tools)
  const room = promptTokens / scale - fixedTokens

  const images = new ImageRoom(allowance)
  const hasFileTool =
    input.mayCallTools === true &&
    tools.length < allowance.limit('tools') &&
    !tools.some(({ name }) => name === FILE_TOOL.name)
  const files = new FileRoom(history.fileIndexes, question.message, hasFileTool)
  const current = await fitCurrentTurn(history, question, input, { images, files }, room)
  const currentTokens = estimateMessages(current.messages)

  images.startOlderImages()
  const { turns, dropped } = await fitEarlierTurns(
    history,
    { branch, supplied: splitContext(spec).earlier, model, allowance, images, files },
    { tokens: Math.min(room - currentTokens, allowance.historyTokens), turnTokens: room * 0.9, promptTokens },
  )

  const parts = [current, ...turns]
  const conversation = parts.toReversed().flatMap((part) => part.messages)
  const offersFileTool =
    hasFileTool &&
    (parts.some(({ omitted }) => omitted.some(({ reason }) => reason === 'searched')) ||
      Boolean(spec.broughtFiles?.searched.length) ||
      (dropped > 0 && (await hasTextFiles(history, input.questionId))))
  if (offersFileTool) tools.push(FILE_TOOL)
  const estimatedTokens =
    fixedTokens + (offersFileTool ? estimateTools([FILE_TOOL]) : 0) + tokensOf(turns) + currentTokens
  return {
    messages: [...instructions, ...(allowance.limit('tools') === 0 ? conversation.map(retellCalls) : conversation)],
    tools,
    estimatedTokens,
    size: {
      contextTokens,
      tokens: Math.ceil(estimatedTokens * scale),
      historyTokens: tokensOf(turns),
      resultTokens: estimateMessages(resultsIn(current.messages)),
      tools: tools.length,
      imageIds: parts.flatMap((part) => part.imageIds),
      refusedTurns: turns.flatMap((turn) => turn.refused ?? []),
    },
    droppedTurns: dropped,
    omitted: addUp([
      { kind: 'turns', reason: 'no_room', count: dropped },
      ...parts.flatMap((part) => part.omitted),
      ...(spec.broughtFiles?.omitted ?? []),
      ...omittedTools,
      { kind: 'tools', reason: 'unusable', count: input.unusableTools.length, names: input.unusableTools },
    ]),
  }
}

async function hasTextFiles(history: History, questionId: string): Promise<boolean> {
  const turns = await history.listAttached(questionId)
  return turns.some(({ attachments }) => !(JSON.parse(attachments) as StoredFile[]).every(isImage))
}

/** The context, less room for the model to answer in. */
export function promptRoom({ contextTokens, maxOutputTokens = USUAL_OUTPUT_TOKENS }: NamedModel): number {
  return contextTokens - Math.min(maxOutputTokens, Math.floor(contextTokens / 4))
}

/** This model's calls for the answer before this one and for this one, oldest first. */
function countedAttempts({ model, transcript }: PromptInput, previous: StoredTurn | undefined): Transcript['attempts'] {
  const answers = previous ? [answerIn(previous).transcript, transcript] : [transcript]
  return answers.flatMap((answer) => (answer.model === model.name ? answer.attempts : []))
}

function fitTools(offered: ToolSpec[], most: number): { tools: ToolSpec[]; omitted: Omission[] } {
  const names = offered.slice(most).map(({ name }) => name)
  const reason = most === 0 ? 'unsupported' : 'no_room'
  return { tools: offered.slice(0, most), omitted: [{ kind: 'tools', reason, count: names.length, names }] }
}

/** The question, and what has been said and done about it so far. */
async function fitCurrentTurn(
  history: History,
  question: StoredTurn,
  { spec, transcript, instruction, allowance }: PromptInput,
  { images, files }: { images: ImageRoom; files: FileRoom },
  room: number,
): Promise<ImageChoices & { messages: Message[] }> {
  const choices: ImageChoices = { imageIds: [], omitted: [] }
  const [brought, ...preceding] = splitContext(spec).current
  const asked = brought
    ? withAdmittedImages(brought, images, choices)
    : await questionMessage(
        history,
        question,
        (image) => images.admit(image, choices),
        (texts, others) => files.fit(texts, room - others, choices.omitted),
      )
  if (spec.pageContext) asked.text = questionText(contextTexts(spec.pageContext), asked.text)
  const said = withResultImages(
    answerMessages(brought ? { ...transcript, preceding } : transcript),
    question.questionId,
    (image) => images.admit(image, choices),
  )
  const messages = [asked, ...said]
  if (instruction) messages.push({ role: 'user', text: instruction })
  await yieldIfBusy()

  const results = resultsIn(messages)
  if (results.length > 0) {
    const others = estimateMessages(messages) - estimateMessages(results)
    const count = shortenResults(results, Math.min(room - others, allowance.resultTokens))
    choices.omitted.push({ kind: 'tool_results', reason: 'shortened', count })
  }
  return { ...choices, messages }
}

function splitContext({ context = [], isAskedInContext }: AnswerSpec): { earlier: Message[]; current: Message[] } {
  if (!isAskedInContext) return { earlier: context, current: [] }
  const start = context.findLastIndex(({ role }) => role === 'user')
  return { earlier: context.slice(0, start), current: context.slice(start) }
}

function resultsIn(messages: Message[]): Message[] {
  return messages.filter((message) => message.role === 'tool')
}

/** Shares the room equally, and passes on what a short result does not need. Gives the number that were cut. */
function shortenResults(results: Message[], room: number): number {
  const sized = results.map((result) => ({ result, tokens: estimateMessages([result]) }))
  let shortened = 0
  let left = Math.max(0, room)
  for (const [index, { result, tokens }] of sized.sort((a, b) => a.tokens - b.tokens).entries()) {
    const share = Math.min(tokens, left / (sized.length - index))
    left -= share
    if (share === tokens || result.text.length <= SHORTENED.length) continue
    const length = Math.floor((result.text.length * share) / tokens) - SHORTENED.length
    result.text = cut(result.text, Math.max(0, length)) + SHORTENED
    shortened++
  }
  return shortened
}

/** One omission for each kind and reason. */
function addUp(omissions: Omission[]): Omission[] {
  const real = omissions.filter(({ count }) => count > 0)
  return [...Map.groupBy(real, ({ kind, reason }) => `${kind} ${reason}`).values()].map((alike) => {
    const names = alike.flatMap((one) => one.names ?? []).slice(0, MOST_NAMES)
    const warnings = alike.flatMap((one) => one.warnings ?? []).slice(0, MOST_NAMES)
    const questionIds = alike.flatMap((one) => one.questionIds ?? [])
    return {
      ...(alike[0] as Omission),
      count: alike.reduce((sum, { count }) => sum + count, 0),
      ...(names.length > 0 && { names }),
      ...(warnings.length > 0 && { warnings }),
      ...(questionIds.length > 0 && { questionIds }),
    }
  })
}
