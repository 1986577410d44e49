import { expect, test } from 'vitest'
import { run } from '../../cli/command.ts'
import { inTurn } from '../../support/held-reply.ts'
import { newTenant } from '../support.ts'
import { actionsOf, adminApi, auditOf, command, exportOf, stack, storeEnv, tenant } from './company.ts'

const today = () => new Date().toISOString().slice(0, 10)

export function testOversight() {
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
}
