import { parse } from 'csv-parse/sync'
import { beforeAll, beforeEach, expect, test } from 'vitest'
import { run } from '../cli/command.ts'
import { askAndHold, inTurn } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { describeEachStore } from '../support/stores.ts'
import { adminConfig, isStored, newTenant } from './support.ts'

const today = () => new Date().toISOString().slice(0, 10)
const ALL_TIME = { from: '2020-01-01', to: '2999-01-01' }

// On PostgreSQL, users speak to one instance and administrators to another.
describeEachStore('administration', (start) => {
  let mcp
  let stack
  let adminApi
  let tenant
  beforeAll(async () => {
    mcp = await startMcp({
      refund: { run: () => 'A result that is no business of the audit' },
      hang: {
        readOnly: true,
        run: (_, { signal }) => new Promise((resolve) => signal.addEventListener('abort', () => resolve(''))),
      },
    })
    const model = { provider: 'mock', prices: { input: 1000, output: 2000 }, maxOutputTokens: 100 }
    stack = await start({
      config: (provider) => ({
        ...adminConfig,
        audit: { log: true },
        providers: { mock: { url: provider.env.OPENAI_BASE_URL }, down: { url: provider.env.OPENAI_BASE_URL } },
        models: { small: model, large: model, theirs: { ...model, provider: 'down', tenants: ['other'] } },
        assistants: { general: {}, hr: {} },
        mcpServers: { shop: { url: mcp.url } },
        documents: [{ name: 'handbook', writeScopes: ['docs:write'] }],
        limits: { resumeSeconds: 0.3 },
        budgets: [
          { per: 'group', groups: ['frugal'], period: 'month', tokens: 10_000 },
          { per: 'caller', scopes: ['trial'], except: { users: ['vip'] }, period: 'day', tokens: 0 },
          { per: 'caller', users: ['spender'], period: 'day', tokens: 0 },
          { per: 'caller', groups: ['interns'], period: 'day', tokens: 0 },
        ],
      }),
    })
    adminApi = stack.databaseUrl ? await stack.addApi() : stack.api
    return () => mcp.close()
  })
  beforeEach(async () => {
    stack.provider.script = (reply) => reply.text('Hello').finish()
    tenant = await newTenant(stack, adminApi.url)
  })

  const storeEnv = () =>
    stack.databaseUrl ? { DATABASE_URL: stack.databaseUrl } : { MILLRACE_DATA_DIR: stack.dataDir }
  async function command(...args) {
    const { code, stdout, stderr } = await run(['admin', ...args, '--tenant', tenant.name], { env: storeEnv() })
    expect([code, stderr]).toEqual([0, ''])
    return stdout
  }
  const auditOf = async (user) => (await tenant.admin.audit({ user })).items.toReversed()
  const actionsOf = async (user) => (await auditOf(user)).map(({ action }) => action)
  const exportOf = async (user) => new Response(await tenant.admin.export(user)).json()

  test('reports cost by department, and by user, assistant, model and day', async () => {
    const ada = await tenant.user('ada', { groups: ['sales', 'legal'] })
    await ada.ask('Hi')
    await ada.ask({ message: 'Hi', assistant: 'hr', model: 'large' })
    await (await tenant.user('bob', { groups: ['sales'] })).ask('Hi')
    await (await tenant.user('cy')).ask('Hi')
    await (await stack.user({ tenant: `${tenant.name}2`, sub: 'ada', groups: ['sales'] })).ask('Hi')
    const spend = (answers) => ({ inputTokens: 10 * answers, outputTokens: 5 * answers, cost: answers / 50 })
    const rowsBy = async (...by) => (await tenant.admin.usage({ ...ALL_TIME, by })).rows

    expect(await tenant.admin.usage({ ...ALL_TIME, by: ['group'] })).toEqual({
      ...ALL_TIME,
      rows: [
        { group: '', ...spend(1) },
        { group: 'legal', ...spend(2) },
        { group: 'sales', ...spend(3) },
      ],
      total: spend(4),
    })
    expect(await rowsBy()).toEqual([spend(4)])
    expect(await rowsBy('assistant', 'model')).toEqual([
      { assistant: 'general', model: 'small', ...spend(3) },
      { assistant: 'hr', model: 'large', ...spend(1) },
    ])
    expect((await rowsBy('user', 'day')).at(-1)).toEqual({ user: 'cy', day: expect.any(String), ...spend(1) })
    expect((await tenant.admin.usage({ to: '2020-01-31', by: ['day'] })).rows).toEqual([])
    expect(await command('usage', '--from', '2020-01-01', '--by', 'user', '--csv')).toBe(
      'user,inputTokens,outputTokens,cost\r\nada,20,10,0.04\r\nbob,10,5,0.02\r\ncy,10,5,0.02\r\n',
    )
    for (const query of ['by=department', 'from=1.1.2027', 'from=2027-02-30', 'from=2027-02-01&to=2027-01-01']) {
      expect((await tenant.root.send('GET', `/v1/admin/usage?${query}`)).status).toBe(400)
    }
  })

  test('a report on more users than are read at once has each of them once', async () => {
    const rows = Array.from({ length: 450 }, (_, index) => {
      const account = JSON.stringify([tenant.name, `user ${index}`])
      return `('${account}', '2021-03-0${1 + (index % 3)}', '', 'small', '[]', '${tenant.name}', ${index}, 1, 0.1)`
    })
    const columns = 'account, day, assistant, model, group_names, tenant, input_tokens, output_tokens, cost'
    await stack.query(`insert into usage (${columns}) values ${rows.join()}`)
    const report = (by) => tenant.admin.usage({ from: '2021-03-01', to: '2021-03-03', by: [by] })
    expect(new Set((await report('user')).rows.map(({ user }) => user)).size).toBe(450)
    const { rows: days, total } = await report('day')
    expect(days.map(({ outputTokens }) => outputTokens)).toEqual([150, 150, 150])
    expect(total).toEqual({ inputTokens: (449 * 450) / 2, outputTokens: 450, cost: 45 })
  })

  test('no cell of the CSV can run as a formula, whichever separator a spreadsheet expects', async () => {
    const groups = ['=1+1', ' +1', '-1', '@A1', 'a;=1', 'b,"=1"', '＝1', 'Müller - "R&D"']
    await (await tenant.user('=cmd', { groups })).ask('Hi')
    const bytes = Buffer.from(await (await tenant.admin.usageCsv({ ...ALL_TIME, by: ['user', 'group'] })).arrayBuffer())
    const rows = parse(bytes, { bom: true, columns: true })
    expect(rows.map(({ group }) => group).sort()).toEqual(
      ["'=1+1", "' +1", "'-1", "'@A1", "a;'=1", `b,'"=1"`, "'＝1", 'Müller - "R&D"'].sort(),
    )
    expect(rows[0].user).toBe("'=cmd")
    expect(
      String(bytes)
        .split(/[,;\r\n]/)
        .filter((cell) => /^[\s"]*[=+\-@]/.test(cell)),
    ).toEqual([])
  })

  test('a budget can be for a scope, one user, or each member of a group', async () => {
    const statusOf = async (sub, claims) =>
      (
        await (
          await tenant.user(sub, claims)
        ).send('POST', '/v1/chat', { message: 'Hi' }, { accept: 'application/json' })
      ).status
    const statuses = await Promise.all([
      statusOf('ada', { scope: 'trial' }),
      statusOf('spender'),
      statusOf('bob', { groups: ['sales', 'interns'] }),
      statusOf('vip', { scope: 'trial' }),
      statusOf('cy', { groups: ['sales'] }),
    ])
    expect(statuses).toEqual([429, 429, 429, 200, 200])
  })

  test("a group's members share its budget, and a rush on every instance does not overspend it", async () => {
    const member = (sub) => tenant.user(sub, { groups: ['frugal', 'sales'] })
    const watcher = await member('watcher')
    stack.provider.script = (reply) => reply.text('Hello').finish('stop', [8000, 500])
    await watcher.ask('Hi')
    const replies = []
    stack.provider.script = (reply) => replies.push(reply)
    const members = await Promise.all(
      Array.from({ length: 20 }, async (_, index) =>
        (await member(`m${index}`)).at([stack.url, adminApi.url][index % 2]),
      ),
    )
    const opened = await Promise.allSettled(members.map((one) => one.open('Hi')))
    const answers = opened.flatMap(({ value }) => value ?? [])
    const [budget] = (await watcher.get('/v1/usage')).budgets

    expect(budget).toMatchObject({ scope: 'group', group: 'frugal', used: 8500 })
    expect(budget.reserved).toBeGreaterThan(1000)
    expect(budget.reserved).toBeLessThanOrEqual(1500)
    expect(opened.find(({ reason }) => reason).reason.message).toContain("The group frugal's token budget")
    expect((await (await stack.user({ groups: ['frugal'] })).get('/v1/usage')).budgets).toMatchObject([
      { remaining: 10_000 },
    ])
    await expect.poll(() => replies.length).toBe(answers.length)
    for (const reply of replies) reply.text('Hello').finish()
    await Promise.all(answers.map((answer) => answer.closed))
  })

  test('shows thumbs-down feedback with the rated question and answer alone, until it is withdrawn or erased', async () => {
    const ada = await tenant.user('ada')
    const { sessionId } = (await ada.ask('A private first question')).ids
    const rated = []
    for (const rating of ['down', 'up', 'down', 'down']) {
      const { answerId } = (await ada.ask({ sessionId, message: `Question ${rated.length}` })).ids
      await ada.send('POST', `/v1/answers/${answerId}/feedback`, { rating, comment: 'Wrong' })
      rated.push(answerId)
    }
    await ada.send('POST', `/v1/answers/${rated[2]}/feedback`, { rating: null })

    const first = await tenant.admin.feedback({ rating: 'down', limit: 1 })
    const shared = { user: 'ada', rating: 'down', comment: 'Wrong', model: 'small', ratedAt: expect.any(String) }
    expect(first.items).toEqual([{ ...shared, answerId: rated[3], question: 'Question 3', answer: 'Hello' }])
    expect(await tenant.admin.feedback({ rating: 'down', cursor: first.nextCursor })).toEqual({
      items: [{ ...shared, answerId: rated[0], question: 'Question 0', answer: 'Hello' }],
    })
    expect((await command('feedback', '--rating', 'down')).match(/Question \d|private/g)).toEqual([
      'Question 3',
      'Question 0',
    ])
    await tenant.admin.setHeld('ada', true)
    await ada.send('DELETE', `/v1/sessions/${sessionId}`)
    expect(await tenant.admin.feedback()).toEqual({ items: [] })
  })

  test('a hold outranks every erasure and store: false, and hides from the user what they erase', async () => {
    const ada = await tenant.user('ada')
    const first = await ada.ask('Evidence one')
    await tenant.admin.setHeld('ada', true)
    await ada.send('DELETE', `/v1/sessions/${first.ids.sessionId}`)
    await ada.ask('Evidence two')
    await ada.send('DELETE', '/v1/me')
    await ada.send('POST', '/v1/chat/completions', {
      model: 'small',
      store: false,
      messages: [{ role: 'user', content: 'Evidence three' }],
    })
    await expect.poll(async () => (await tenant.admin.user('ada')).hiddenSessions).toBe(3)
    await ada.ask('Evidence four')

    expect(await tenant.admin.erase('ada')).toMatchObject({ held: true, sessions: 0, hiddenSessions: 4 })
    expect((await ada.get('/v1/me/export')).sessions).toEqual([])
    expect((await ada.send('GET', `/v1/answers/${first.ids.answerId}`)).status).toBe(404)
    const { sessions } = await exportOf('ada')
    expect(
      sessions.map(({ erased, title, questions: [{ message, answers }] }) => [erased, title, message, answers[0].text]),
    ).toEqual(['one', 'two', 'three', 'four'].map((word) => [true, `Evidence ${word}`, `Evidence ${word}`, 'Hello']))
    expect(JSON.parse(await command('export', 'ada')).sessions).toEqual(sessions)

    await ada.ask('Never erased')
    await tenant.admin.setHeld('ada', false)
    expect((await exportOf('ada')).sessions.map(({ title }) => title)).toEqual(['Never erased'])
    await expect.poll(() => isStored(stack, 'Evidence')).toBe(false)
  })

  test("the command erases a leaver's data beside the API, running answer included, and says what the audit keeps", async () => {
    const ada = await tenant.user('ada')
    const { answer, reply } = await askAndHold(stack, ada, 'A leaver asks')
    reply.text('A leaver is told')
    await answer.until('told')

    expect(await command('erase', 'ada')).toMatch(/, 0 sessions\.\nThe audit keeps 1 row about them until \d{4}/)
    expect((await answer.closed).ending).toEqual({ reason: 'cancelled' })
    await expect.poll(() => isStored(stack, 'A leaver')).toBe(false)
    expect((await tenant.admin.usage(ALL_TIME)).total.inputTokens).toBe(answer.usage.inputTokens)
    expect((await auditOf('ada'))[0]).toMatchObject({
      action: 'user.erased',
      actor: null,
      details: { operator: expect.any(String) },
    })
  })

  test.for([
    ['the API', () => tenant.admin.setBlocked('ada', true)],
    ['the command', () => command('block', 'ada')],
  ])(
    'a block through %s ends streams and answers, and refuses tokens and tickets until it is lifted',
    async ([, block]) => {
      const [ada, namesake] = await Promise.all([tenant.user('ada'), stack.user({ sub: 'ada' })])
      const { answer, reply } = await askAndHold(stack, ada)
      const path = `/v1/answers/${answer.ids.answerId}`
      const { ticket } = (await ada.send('POST', `${path}/tickets`)).body
      const changes = await (await ada.at(adminApi.url)).stream('GET', '/v1/events')
      const other = await askAndHold(stack, namesake)

      await block()
      await Promise.all([answer.closed, changes.closed])
      await expect.poll(() => reply.response.destroyed).toBe(true)
      await expect.poll(async () => (await ada.send('GET', '/v1/sessions')).body.code).toBe('user_blocked')
      expect((await fetch(`${stack.url}${path}/events?ticket=${ticket}`)).status).toBe(403)
      other.reply.text('Undisturbed').finish()
      expect((await other.answer.closed).text).toBe('Undisturbed')

      await tenant.admin.setBlocked('ada', false)
      await expect.poll(async () => (await ada.get(path)).reason).toBe('cancelled')
      await expect(tenant.admin.setBlocked('root', true)).rejects.toMatchObject({ status: 400 })
    },
  )

  test('the audit says who approved a write after they have erased their history, and holds no other text', async () => {
    const ada = await tenant.user('ada')
    stack.provider.script = inTurn(
      (reply) =>
        reply
          .calls(['shop__refund', '{"order":12345678901234567890}', 'yes'], ['shop__refund', { order: 8 }, 'no'])
          .finish('tool_calls'),
      (reply) => reply.refuse(400),
      (reply) => reply.text('Refunded').finish(),
    )
    const answer = await ada.open('Please refund')
    await answer.until(() => answer.all('tool').length === 2)
    const { answerId } = answer.ids
    const elsewhere = await ada.at(adminApi.url)
    for (const callId of ['no', 'yes', 'yes']) {
      await elsewhere.send('POST', `/v1/answers/${answerId}/approvals`, { callId, approve: callId === 'yes' })
    }
    await answer.closed
    // A retry takes over the call, and does not run it again.
    expect((await ada.ask({ retry: answerId })).text).toBe('Refunded')
    await ada.send('DELETE', '/v1/me')

    const call = { answerId, callId: 'yes', tool: 'shop__refund' }
    const rows = await auditOf('ada')
    expect(rows.map(({ action, actor, details }) => [action, actor, details])).toEqual([
      ['tool.denied', 'ada', { ...call, callId: 'no', arguments: { order: 8 } }],
      ['tool.approved', 'ada', { ...call, arguments: { order: expect.anything() } }],
      ['tool.started', 'ada', { ...call, arguments: { order: expect.anything() } }],
      ['tool.finished', 'ada', { ...call, outcome: 'succeeded' }],
    ])
    expect(await command('audit', '--action', 'tool.approved')).toMatch(
      /^\S+ ada tool.approved .*"order":12345678901234567890\b.*\n$/,
    )
    const logged = () =>
      [...new Set([stack.api, adminApi])]
        .flatMap(({ lines }) => lines)
        .filter((line) => line.includes('"audit":') && line.includes(answerId))
    await expect
      .poll(() =>
        logged()
          .map((line) => JSON.parse(line).audit.id)
          .sort(),
      )
      .toEqual(rows.map(({ id }) => id).sort())
    expect(logged().join()).toContain('"order":12345678901234567890')
  })

  test("each administrator's act is audited, reading included, and so are documents", async () => {
    const writer = await tenant.user('writer', { scope: 'docs:write' })
    const path = '/v1/collections/handbook/documents/leave.md'
    for (const _ of [1, 2]) await writer.send('PUT', path, '# Leave')
    await writer.send('DELETE', path)
    const { admin } = tenant
    for (const read of ['usage', 'feedback', 'audit', 'status']) await admin[read]()
    await exportOf('ada')
    for (const isOn of [true, false]) for (const set of ['setBlocked', 'setHeld']) await admin[set]('ada', isOn)
    await admin.erase('ada')
    await admin.user('ada')
    await run(['admin', 'block', 'ada', '--tenant', tenant.name], { env: storeEnv() })

    expect(await actionsOf('root')).toEqual(['usage.read', 'feedback.read', 'audit.read', 'status.read'])
    expect(await actionsOf('ada')).toEqual(
      ['exported', 'blocked', 'held', 'unblocked', 'released', 'erased', 'read', 'blocked'].map((act) => `user.${act}`),
    )
    expect(await auditOf('writer')).toMatchObject(
      ['added', 'removed'].map((act) => ({
        action: `document.${act}`,
        details: { collection: 'handbook', path: 'leave.md' },
      })),
    )
    expect((await admin.audit({ to: '2020-01-01' })).items).toEqual([])
    expect((await admin.audit({ to: today(), action: 'user.held' })).items).toMatchObject([
      { actor: 'root', user: 'ada' },
    ])
  })

  test("shows the state of the tenant's models, tool servers and collections", async () => {
    const other = await newTenant(stack, stack.url, 'other')
    stack.provider.script = (reply) => reply.refuse(401)
    await (await other.user('ada')).ask({ message: 'Hi', model: 'theirs' })
    expect((await other.admin.status()).models[2]).toEqual({
      name: 'theirs',
      ok: false,
      detail: expect.stringContaining('provider_auth'),
    })
    const { stdout } = await run(['admin', 'status', '--url', adminApi.url], {
      env: { MILLRACE_TOKEN: tenant.root.token },
    })
    expect(stdout.match(/^ok .*?:/gm)).toEqual(
      ['model small', 'model large', 'tool server shop', 'collection handbook'].map((part) => `ok    ${part}:`),
    )
    expect(stdout).not.toContain('theirs')
  })

  test('the command acts on nobody until it is told the tenant', async () => {
    await (await tenant.user('ada')).ask('Hi')
    expect(await run(['admin', 'block', 'ada'], { env: storeEnv() })).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('Name one with --tenant'),
    })
  })

  test('after a crash, a call has one start and one outcome in the audit, and a block still holds', async () => {
    const [ada, bob] = await Promise.all([tenant.user('ada'), tenant.user('bob')])
    await tenant.admin.setBlocked('bob', true)
    stack.provider.script = inTurn(
      (reply) => reply.calls(['shop__hang', {}]).finish('tool_calls'),
      (reply) => reply.text('Unknown').finish(),
    )
    const { answerId } = (await ada.open('Look')).ids
    await expect.poll(() => mcp.calls.at(-1)?.name).toBe('hang')
    await stack.restartApi()

    expect((await bob.send('GET', '/v1/sessions')).status).toBe(403)
    await (await ada.follow(answerId)).closed
    expect(await auditOf('ada')).toMatchObject([
      { action: 'tool.started' },
      { action: 'tool.finished', details: { outcome: 'unknown' } },
    ])
  })

  test('with the API stopped, a hold and a block follow a user to a new id, and the command can release it', async () => {
    await (await tenant.user('ada')).ask('Under a former name')
    await tenant.admin.setHeld('ada', true)
    await tenant.admin.erase('ada')
    await (await tenant.user('ada')).ask('Hi')
    await tenant.admin.setBlocked('ada', true)
    await Promise.all([stack.api.close(), adminApi.close()])

    await run(['move-users', 'ada', 'lovelace', '--tenant', tenant.name], { env: storeEnv() })
    expect(await command('user', 'lovelace')).toContain('blocked, held, 1 session.\nThe hold keeps 1 erased session')
    expect(await command('release', 'lovelace')).toContain('lovelace: blocked, not held, 1 session.')
    expect(await isStored(stack, 'Under a former name')).toBe(false)
  })
})

describeEachStore('retention', (start) => {
  test('removes old sessions and audit rows, but none of a user who is held', async () => {
    const days = 0.2 / 86_400
    const stack = await start({ config: { ...adminConfig, retention: { days }, audit: { days } } })
    const { admin, user } = await newTenant(stack, stack.url, '')
    const [ada, bob] = await Promise.all([user('ada'), user('bob')])
    await admin.setHeld('ada', true)
    await ada.ask('Kept')
    await admin.setBlocked('bob', false)
    await bob.ask('Not kept')
    const countsOf = async (one, name) => [
      (await one.get('/v1/sessions')).sessions.length,
      (await admin.audit({ user: name })).items.length,
    ]

    await expect.poll(() => countsOf(bob, 'bob')).toEqual([0, 0])
    expect(await countsOf(ada, 'ada')).toEqual([1, 1])
    await admin.setHeld('ada', false)
    await expect.poll(() => countsOf(ada, 'ada')).toEqual([0, 0])
  })
})
