import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { emptyAnswer, reduceAnswer } from '@millrace/protocol'
import { Client } from '@millrace/protocol/client'
import { NO_JOIN } from '../../packages/engine/src/answer/pick-up.ts'
import { deserialize, isEvent, mergeText } from '../../packages/engine/src/log/entry.ts'
import { query } from '../support/postgres.ts'
import { signToken } from '../support/tokens.ts'

const LONGEST_WAIT_MS = 60_000
/** What a stock client may be told in place of an answer. */
const STORE_REFUSAL = /store_unavailable|overloaded|database is/
const NOT_STORED = /upstream_failed|could not be reached/

/** Holds what the clients saw against the database, the model's texts and the tool server. Gives each broken promise. */
export async function audit(sightings, { apiUrl, databaseUrl, toolCalls }) {
  // An answer goes on after its stock client has lost the relay.
  const deadline = performance.now() + LONGEST_WAIT_MS
  while ((await query(databaseUrl, 'select 1 from running')).length > 0 && performance.now() < deadline)
    await sleep(200)
  const rows = await query(
    databaseUrl,
    `select message, (select string_agg(entries, '' order by end_position) from log_parts where answer_id = answers.id) as log
     from answers join questions on questions.id = question_id`,
  )
  const stored = Map.groupBy(rows, (row) => Number(row.message))
  const runs = Map.groupBy(toolCalls, (call) => call.input.number)
  const violations = sightings.flatMap((seen) => {
    const { number } = seen.plan
    const check = seen.plan.stockClient ? auditStock : auditAnswer
    const broken = [...check(seen, stored.get(number) ?? [], runs.get(number)?.length ?? 0)]
    return broken.map((what) => `question ${number}: ${what}`)
  })

  const [totals] = await query(
    databaseUrl,
    `select (select count(*) from running)::int as reservations,
       (select sum(input_tokens + output_tokens) from usage where account like '[%')::int as billed`,
  )
  const answered = sightings.flatMap(({ plan, answer }) =>
    (answer ? [answer] : (stored.get(plan.number) ?? []).map(answerIn)).map((one) => ({ plan, answer: one })),
  )
  const answers = answered.map(({ answer }) => answer)
  const reported = answers.reduce((sum, { usage }) => sum + tokensOf(usage), 0)
  if (totals.reservations > 0) violations.push(`${totals.reservations} reservations leaked`)
  if (totals.billed !== reported) violations.push(`${totals.billed} tokens were billed, and ${reported} reported`)

  const { admin } = new Client({ url: apiUrl, token: await signToken({ scope: 'admin' }), retries: 100 })
  return [...violations, ...(await auditReport(admin, answers)), ...(await auditTrail(admin, answered, runs))]
}

async function auditReport(admin, answers) {
  const { rows, total } = await admin.usage({ from: '2020-01-01', by: ['user', 'model', 'day'] })
  return ['inputTokens', 'outputTokens'].flatMap((field) => {
    const sum = (spends) => spends.reduce((soFar, spend) => soFar + (spend?.[field] ?? 0), 0)
    const sent = sum(answers.map(({ usage }) => usage))
    const isRight = sum(rows) === sent && total[field] === sent
    return isRight
      ? []
      : `the report has ${sum(rows)} ${field} in its rows and ${total[field]} in all, and ${sent} were sent`
  })
}

/** Each call that ran has a start, each start has one outcome, and each call that needed approval has it. */
async function auditTrail(admin, answered, runs) {
  const rows = []
  let cursor
  do {
    const page = await admin.audit({ limit: 1000, cursor })
    rows.push(...page.items)
    cursor = page.nextCursor
  } while (cursor)
  const byAnswer = Map.groupBy(rows, ({ details }) => details.answerId)
  return answered.flatMap(({ plan, answer }) => {
    const own = byAnswer.get(answer.answerId) ?? []
    const of = (step) => own.filter(({ action }) => action === `tool.${step}`)
    const starts = of('started').length
    const isRight =
      starts <= 1 &&
      starts >= (runs.get(plan.number)?.length ?? 0) &&
      of('finished').length === starts &&
      (plan.tool === 'look' || of('approved').length >= starts) &&
      (of('finished')[0]?.details.outcome === 'succeeded') === (answer.tools[0]?.status === 'succeeded')
    return isRight ? [] : `question ${plan.number}: its audit rows are ${JSON.stringify(own)}`
  })
}

function* auditAnswer({ plan, events, answer, failures }, stored, runs) {
  for (const failure of failures) yield `the client failed (${failure.message})`
  if (stored.length !== 1) yield `it has ${stored.length} stored answers`
  const log = mergeText(deserialize(stored[0]?.log ?? '').filter(isEvent))
  if (!isDeepStrictEqual(mergeText(events), log)) yield 'what the client saw is not what is stored'

  const isEnding = ({ type }) => type === 'done' || type === 'error'
  if (log.filter(isEnding).length !== 1 || !isEnding(log.at(-1))) yield 'its log does not close with exactly one ending'
  const ending = endingOf(answer)
  if (!['stop', 'interrupted', plan.stops && 'cancelled'].includes(ending)) yield `it ended as ${ending}`
  const whole = plan.steps.join('')
  if (ending === 'stop' ? answer.text !== whole : !whole.startsWith(answer.text)) yield "its text is not the model's"
  // After the last word, even a model that follows has nothing to prove a join with.
  const hadWordsLeft = whole.slice(answer.text.length).trim() !== ''
  const lackedJoin = ending === 'interrupted' && answer.error.message.includes(NO_JOIN)
  if (lackedJoin && hadWordsLeft && !plan.strays) yield 'its model followed the instruction, and was not joined'

  const status = answer.tools[0]?.status
  const isAllowed = plan.tool === 'look' || plan.approves
  if (runs > 1) yield `its tool call ran ${runs} times`
  if (runs > 0 && (!isAllowed || status === 'denied')) yield 'its tool call ran without approval'
  if (runs === 0 && status === 'succeeded') yield 'its tool call succeeded without running'
}

function* auditStock({ plan, text, error, lostRelay }, stored, runs) {
  if (stored.length > 1) yield `it has ${stored.length} stored answers`
  if (runs > 1) yield `its tool call ran ${runs} times`
  const ending = stored[0] && endingOf(answerIn(stored[0]))
  if (ending === 'interrupted') return
  if (!error) {
    // Chat Completions shows no call, and puts a blank line in its place.
    const isWhole = [plan.steps.join(''), plan.steps.join('\n\n')].includes(text)
    if (ending !== 'stop' || !isWhole) yield `${plan.stockClient} took a wrong text for the answer`
    return
  }
  const isRefused = STORE_REFUSAL.test(error.message) || (NOT_STORED.test(error.message) && stored.length === 0)
  if (!lostRelay && !isRefused) yield `${plan.stockClient} was cut (${error.message})`
}

function answerIn({ log }) {
  return deserialize(log).filter(isEvent).reduce(reduceAnswer, emptyAnswer())
}

export function endingOf(answer) {
  return answer.reason ?? answer.error?.code ?? 'unfinished'
}

function tokensOf(usage) {
  return usage ? usage.inputTokens + usage.outputTokens : 0
}
