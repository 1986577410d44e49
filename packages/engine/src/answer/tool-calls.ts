import { type Ending, parseExactJson, type ToolUpdate, wellFormed } from '@millrace/protocol'
import { untilAborted } from '../abort.ts'
import { toChatError } from '../errors.ts'
import { ownerOf } from '../store/usage.ts'
import { isJsonObject } from '../tools/json.ts'
import type { ResultImage, Tool } from '../tools/tool.ts'
import { yieldIfLarge } from '../yield.ts'
import { clientOutcome } from './client-tools.ts'
import { fileTool } from './file-tool.ts'
import { isWritten, NO_TEXT } from './messages.ts'
import type { Run } from './run.ts'
import { type Call, isOpen, openCalls, type Transcript, type WaitingStatus } from './transcript.ts'

const UNKNOWN_OUTCOME =
  'The call was interrupted, and its outcome is unknown: it may or may not have taken effect. Do not repeat it unasked.'
const NO_RESULT = 'The client sent no result in time, so the call may or may not have taken effect.'
const DENIED = 'The user did not approve this call, so it was not run.'
const NEVER_APPROVED = 'The answer ended before this call was approved, so it was not run.'
const EXPIRED = 'The user did not approve this call in time, so it was not run.'
const SIGNED_IN = "The user has signed in. Go on with the server's tools."
const NOT_SIGNED_IN = 'The user did not sign in.'
/** In base64. The images of an answer's results are stored in its log, which is read whole. */
const MOST_IMAGE_LENGTH = 16 * 1024 * 1024
const NO_ROOM_FOR_IMAGES = '\n[Left out: these images, since the answer has no room for more]'
const PROGRESS_GAP_MS = 100
/** This many progress messages may arrive at once before they are rate-limited. */
const PROGRESS_BURST = 10

interface ParsedCall extends Call {
  /** Undefined where the arguments are not a JSON object. */
  input: Record<string, unknown> | undefined
}

/** Brings each open call to its result, in parallel. A call runs at most once, whichever writers come and go. */
export async function resolveCalls(run: Run, transcript: Transcript): Promise<void> {
  const tools = new Map([fileTool(run), ...run.offeredTools()].map((tool) => [tool.name, tool]))
  const room = { imageLength: MOST_IMAGE_LENGTH - lengthOf([...transcript.images.values()].flat()) }
  const open = await parseCalls(openCalls(transcript))
  run.signal.throwIfAborted()
  const calls = run.spec.strictTools?.length ? await failStrayCalls(run, open, transcript) : open
  const outcomes = await Promise.allSettled(
    calls.map((call) => resolveCall(run, call, tools.get(call.name), transcript.tools.get(call.callId), room)),
  )
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
}

async function parseCalls(calls: Call[]): Promise<ParsedCall[]> {
  const parsed: ParsedCall[] = []
  for (const call of calls) {
    await yieldIfLarge(call.arguments.length)
    parsed.push({ ...call, input: parseArguments(call.arguments) })
    await yieldIfLarge(call.arguments.length)
  }
  return parsed
}

/** Fails each new call that breaks a strict tool's schema, so that the model tries again. Gives the other open calls. */
async function failStrayCalls(run: Run, calls: ParsedCall[], transcript: Transcript): Promise<ParsedCall[]> {
  const others: ParsedCall[] = []
  for (const call of calls) {
    const { callId, name } = call
    const tool = transcript.tools.has(callId) ? undefined : run.spec.strictTools?.find((one) => one.name === name)
    const input = tool && call.input
    const checking =
      input && run.shared.schemas.findFault(ownerOf(run.spec.caller), tool.parameters, JSON.stringify(input))
    const fault = checking && (await untilAborted(checking, run.signal))
    const result = `The call was not run, since its arguments break the tool's schema: ${fault}.`
    if (fault) run.updateTool({ callId, name, status: 'failed', arguments: input, byClient: true, result })
    else others.push(call)
  }
  return others
}

async function resolveCall(
  run: Run,
  call: ParsedCall,
  offered: Tool | undefined,
  logged: ToolUpdate | undefined,
  room: { imageLength: number },
): Promise<void> {
  const { input } = call
  const shown = { arguments: input ?? call.arguments, ...(run.isClientTool(call.name) && { byClient: true as const }) }
  const update: Update = (status, rest) => run.updateTool({ callId: call.callId, name: call.name, status, ...rest })

  if (logged?.status === 'running') return update('failed', { cause: 'unknown_outcome', result: UNKNOWN_OUTCOME })
  if (!input) return update('failed', { ...shown, result: 'The arguments are not a JSON object.' })

  /** Announces the wait, unless an earlier writer has, and gives the time at which it runs out. */
  function startWait(status: WaitingStatus): number {
    const expiresAt = expiryOf(run, logged)
    if (!logged) update(status, { ...shown, expiresAt })
    return Date.parse(expiresAt)
  }

  if (shown.byClient) {
    if (run.spec.endsAtClientCall) return logged ? undefined : update('awaiting_client', shown)
    const reply = await run.store.awaitReply(call.callId, startWait('awaiting_client'), run.signal)
    if (reply.kind !== 'result') return update('failed', { cause: 'unknown_outcome', result: NO_RESULT })
    await yieldIfLarge(reply.text.length)
    run.signal.throwIfAborted()
    return run.updateTool({ callId: call.callId, name: call.name, ...clientOutcome(reply) })
  }

  if (logged ? logged.status === 'awaiting_sign_in' : offered?.beginSignIn)
    return signIn(run, call, offered, logged, update)

  let tool = offered
  if (logged || tool?.needsApproval) {
    const reply = await run.store.awaitReply(call.callId, startWait('awaiting_approval'), run.signal)
    if (reply.kind === 'expired') return update('denied', { cause: 'approval_expired', result: EXPIRED })
    if (reply.kind !== 'decision' || !reply.approve) return update('denied', { result: DENIED })
    // Its server may have come or gone during the wait, or still be connecting after a restart.
    if (!offered) await untilAborted(run.shared.currentTools().ready, run.signal)
    await run.loadTools()
    tool = run.offeredTools().find(({ name }) => name === call.name)
  }
  if (!tool) return update('failed', { ...shown, result: `There is no tool named ${JSON.stringify(call.name)}.` })

  const { callSlots } = run.shared
  const owner = ownerOf(run.spec.caller)
  // With a slot free nothing is awaited, so that calls are announced in the model's order.
  const release = callSlots.tryTake(owner) ?? (await callSlots.take(owner, 1, run.signal))
  await runCall(run, tool, call.callId, input, update, room).finally(release)
}

type Update = (status: ToolUpdate['status'], rest: Partial<ToolUpdate>) => void

/** The call waits, as for an approval, until the caller finishes the sign-in on any instance. */
async function signIn(
  run: Run,
  { callId }: Call,
  tool: Tool | undefined,
  logged: ToolUpdate | undefined,
  update: Update,
): Promise<void> {
  const expiresAt = expiryOf(run, logged)
  if (!logged) {
    try {
      const beginning = tool?.beginSignIn?.({ answerId: run.ids.answerId, callId, expiresAt: Date.parse(expiresAt) })
      update('awaiting_sign_in', {
        arguments: {},
        url: await untilAborted(Promise.resolve(beginning), run.signal),
        expiresAt,
      })
    } catch (error) {
      const reason = toChatError(error)?.message
      if (!reason) throw error
      run.shared.logger.warn({ answerId: run.ids.answerId, reason }, 'a sign-in could not begin')
      return update('failed', { arguments: {}, result: reason })
    }
  }
  const reply = await run.store.awaitReply(callId, Date.parse(expiresAt), run.signal)
  if (reply.kind === 'decision' && reply.approve) return update('succeeded', { result: SIGNED_IN })
  update('denied', { ...(reply.kind === 'expired' && { cause: 'approval_expired' }), result: NOT_SIGNED_IN })
}

function expiryOf(run: Run, logged: ToolUpdate | undefined): string {
  return logged?.expiresAt ?? new Date(Date.now() + run.settings.limits.approvalSeconds * 1000).toISOString()
}

async function runCall(
  run: Run,
  tool: Tool,
  callId: string,
  input: Record<string, unknown>,
  update: Update,
  room: { imageLength: number },
): Promise<void> {
  run.signal.throwIfAborted()
  update('running', { arguments: input })
  // Stored before the call leaves, so that no later writer can take it for one that never ran.
  await run.writer.committed()
  await run.store.recordStart({ callId, name: tool.name, status: 'running', arguments: input }, run.signal)
  if (!tool.changesNothing) await run.store.sync(run.signal)
  run.signal.throwIfAborted()

  const startedAt = performance.now()
  let reports = 0
  const span = run.span?.child('tool call', { 'gen_ai.tool.name': tool.name })
  const {
    ok,
    text: words,
    cause,
    images = [],
  } = await tool.call(input, {
    caller: run.spec.caller,
    callId: `${run.ids.answerId}.${callId}`,
    signal: run.signal,
    cite: (source) => run.citations.cite(source),
    cited: (index) => run.citations.find(index),
    progress(progress) {
      if (reports >= PROGRESS_BURST + (performance.now() - startedAt) / PROGRESS_GAP_MS) return
      reports++
      update('running', { progress })
    },
  })
  span?.end({}, ok ? undefined : 'failed')
  if (!ok) run.signal.throwIfAborted()
  const hasRoom = lengthOf(images) <= room.imageLength
  if (hasRoom && images.length > 0) {
    room.imageLength -= lengthOf(images)
    run.note({ kind: 'images', callId: callId, images })
  }
  const text = hasRoom ? words : words + NO_ROOM_FOR_IMAGES
  update(ok ? 'succeeded' : 'failed', {
    ...(cause && { cause }),
    result: isWritten(text) ? text : NO_TEXT,
  })
}

function lengthOf(images: ResultImage[]): number {
  return images.reduce((sum, { base64 }) => sum + base64.length, 0)
}

/** The server's calls of this round have their results, and the client's have none. */
export function onlyAwaitsClient(transcript: Transcript): boolean {
  const calls = openCalls(transcript)
  return calls.length > 0 && calls.every(({ callId }) => transcript.tools.get(callId)?.status === 'awaiting_client')
}

/** What an ending says of the calls that have no result. Those that it leaves to the client stay as they are. */
export function closeOpenCalls({ tools }: Transcript, ending: Ending): ToolUpdate[] {
  if (ending.type === 'done' && ending.data.reason === 'tool_calls') return []
  return [...tools.values()].filter(isOpen).map(({ callId, name, status }) =>
    status === 'running' || status === 'awaiting_client'
      ? {
          callId,
          name,
          status: 'failed',
          cause: 'unknown_outcome',
          result: status === 'running' ? UNKNOWN_OUTCOME : NO_RESULT,
        }
      : { callId, name, status: 'denied', cause: 'answer_ended', result: NEVER_APPROVED },
  )
}

function parseArguments(json: string): Record<string, unknown> | undefined {
  if (json.trim() === '') return {}
  try {
    const input = parseExactJson(json, wellFormed) ?? {}
    return isJsonObject(input) ? input : undefined
  } catch {
    return undefined
  }
}
