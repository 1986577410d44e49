import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { ALL_TIME, adminApi, command, stack, tenant } from './company.ts'

export function testSpending() {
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
}
