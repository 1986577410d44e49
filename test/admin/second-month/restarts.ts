import { expect, test } from 'vitest'
import { run } from '../../cli/command.ts'
import { inTurn } from '../../support/held-reply.ts'
import { isStored } from '../support.ts'
import { adminApi, auditOf, command, mcp, stack, storeEnv, tenant } from './company.ts'

export function testRestarts() {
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
}
