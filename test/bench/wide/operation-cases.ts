import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from '@millrace/protocol/client'
import { seedOldSqlite } from '../../formats/old-store.ts'
import { docx, para } from '../../reading/samples.ts'
import { makeFolder } from '../../support/folders.ts'
import { chatIn, findChromium, launch } from '../../web/browser.ts'
import { sum } from '../rig/machine.ts'
import { prose } from './seeds.ts'
import { timeStart, withSessions } from './store-cases.ts'

async function waitUntil(holds) {
  const deadline = performance.now() + 120_000
  while (!(await holds())) {
    assert.ok(performance.now() < deadline, 'It took over two minutes')
    await sleep(5)
  }
}

export const operationCases = [
  {
    name: 'upload',
    title: 'Uploading a Word file, until it can be searched',
    unit: 'paragraphs',
    usual: 1000,
    settings: () => ({ config: { documents: [{ name: 'handbook', writeScopes: ['admin'] }] } }),
    prepare(lab, length) {
      const client = new Client({ url: lab.url, token: lab.adminToken })
      const body = Array.from({ length }, (_, index) => para(`Rule ${index}. ${prose(300)}`)).join('')
      let edition = 0
      return async () => {
        const file = docx(para(`Edition ${++edition}`) + body)
        const startedAt = performance.now()
        await client.putDocument('handbook', 'rules.docx', file)
        await waitUntil(async () => (await Array.fromAsync(client.documents('handbook')))[0].state === 'ready')
        return performance.now() - startedAt
      }
    },
  },
  {
    name: 'reload',
    title: 'Reloading the config file',
    unit: 'assistants, each with a model',
    usual: 20,
    prepare({ api, config, mock, user }, count) {
      const each = (make) => Object.fromEntries(Array.from({ length: count }, (_, n) => make(n)))
      const providers = { ...config.providers, teams: { url: `${mock.url}/v1` } }
      const models = { ...config.models, ...each((n) => [`model-${n}`, { provider: 'teams' }]) }
      const reloads = () => api.lines.filter((line) => /"msg":"settings (not )?reloaded/.test(line))
      return async () => {
        const before = reloads().length
        const instructions = `Edition ${before}, for {{user.name}}. ${prose(2000)}`
        const assistants = { general: {}, ...each((n) => [`team-${n}`, { instructions, models: [`model-${n}`] }]) }
        writeFileSync(api.configFile, JSON.stringify({ ...config, providers, models, assistants }))
        api.signal('SIGHUP')
        await waitUntil(() => reloads().length > before)
        assert.match(reloads()[before], /settings reloaded/)
        assert.equal((await user.get('/v1/assistants')).assistants.length, count + 1)
      }
    },
  },
  {
    name: 'upgrade',
    title: 'The first start on a store of release 0.1.0',
    unit: 'sessions',
    usual: 5000,
    runsOnce: true,
    isAlone: true,
    async prepare(rig, count) {
      const folder = await rig.scope.own(makeFolder())
      seedOldSqlite(folder.path, count)
      return () => timeStart(rig, { MILLRACE_DATA_DIR: folder.path })
    },
  },
  {
    name: 'web-chat',
    title: "The web chat's first load, until it lists the chats",
    unit: 'sessions',
    usual: 10_000,
    settings: withSessions,
    async prepare(lab) {
      const chromium = findChromium()
      assert.ok(chromium, 'This case needs Chromium')
      const browser = await lab.scope.own(launch(chromium))
      return async () => {
        await using page = await browser.newPage()
        await page.goto(`${lab.url}/#token=${lab.token}`)
        await chatIn(page).box.waitFor()
        await page.getByRole('navigation', { name: 'Chats' }).getByRole('link').first().waitFor()
        const [ms, sizes] = await page.evaluate(() => [
          performance.now(),
          performance.getEntries().flatMap(({ transferSize }) => transferSize ?? []),
        ])
        lab.note = `${Math.round(sum(sizes) / 1000)} kB in ${sizes.length} requests`
        return ms
      }
    },
  },
]
