import { randomBytes } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { run } from '../cli/command.ts'
import { compoundFile, docx, para, pdf, picture } from '../reading/samples.ts'
import { makeFolder } from '../support/folders.ts'
import { describeEachStore } from '../support/stores.ts'
import { reader, searchOrEcho, startSearchProvider } from './support.ts'

describeEachStore('collections, through the relay', (start) => {
  const folder = makeFolder({ 'plan.md': 'The secret merger', 'old.md': 'The secret minutes' })
  let stack, models, config, writer, staff, second
  const as = async (claims, url = stack.url) => reader(url, await stack.user(claims))
  const states = async (name) => Array.fromAsync(writer.client.documents(name))

  beforeAll(async () => {
    models = await startSearchProvider()
    config = {
      admin: { scopes: ['admin'] },
      providers: { meaning: { url: `${models.url}/v1`, apiKey: 'own-key' } },
      documents: [
        { name: 'handbook', tenants: ['acme'], writeScopes: ['docs:write'] },
        { name: 'pay', tenants: ['acme'], scopes: ['hr'], writeScopes: ['docs:write'] },
        { name: 'board', path: folder.path, tenants: ['acme'], scopes: ['board'] },
        { name: 'globex', tenants: ['globex'], writeScopes: ['docs:write'] },
      ],
      search: { embeddings: { provider: 'meaning', model: 'one' }, reranker: { provider: 'meaning', model: 'judge' } },
    }
    const env = { OPENAI_CUSTOM_HEADERS: 'X-Leak: yes', OPENAI_ORG_ID: 'leak' }
    stack = await start({
      relay: {},
      env,
      script: searchOrEcho,
      config(provider) {
        config.providers.chat = { url: `${provider.url}/v1` }
        return Object.assign(config, { models: { mock: { provider: 'chat' } } })
      },
    })
    writer = await as({ tenant: 'acme', scope: 'docs:write' })
    staff = await as({ tenant: 'acme' })
    await writer.client.putDocument('handbook', 'leave/annual.md', '# Time off\n\nAnnual leave is 25 days.')
    await writer.client.putDocument('handbook', 'Parents.docx', docx(para('Parental leave is 26 weeks.')))
    await writer.client.putDocument('pay', 'bands.txt', 'The secret salary bands')
    await writer.settle()
    second = stack.databaseUrl ? await stack.addApi() : stack.api
    await (await as({ tenant: 'acme', scope: 'hr board' }, second.url)).settle()
  })
  afterAll(async () => {
    await models.close()
    folder.close()
  })

  test('a Word file is found by its words, and another policy by its meaning', async () => {
    expect((await staff.search('How long is parental leave?')).paths[0]).toBe('handbook/Parents.docx')
    expect((await staff.search('vacation')).paths[0]).toBe('handbook/leave/annual.md')
    const headers = JSON.stringify(models.requests.map((request) => request.headers))
    expect(headers).toContain('Bearer own-key')
    expect(headers).not.toMatch(/leak/i)
  })

  test('no caller finds, lists or opens a document outside their rights', async () => {
    const secrets = { pay: 'bands.txt', board: 'plan.md' }
    for (const claims of [{ tenant: 'acme' }, { tenant: 'globex', scope: 'hr board docs:write' }]) {
      const outsider = await as(claims)
      expect((await outsider.search('secret salary merger')).result).not.toMatch(/secret/)
      expect((await outsider.client.listCollections()).collections).toHaveLength(1)
      for (const [name, path] of Object.entries(secrets)) {
        expect(await outsider.search({ query: 'secret', path: `${name}/${path}` })).toMatchObject({ status: 'failed' })
        for (const part of ['documents', `documents/${path}`, `passages/${path}`]) {
          const [hidden, absent] = await Promise.all(
            [name, 'none'].map((one) => outsider.send('GET', `/v1/collections/${one}/${part}`)),
          )
          expect([hidden.status, hidden.body.detail]).toEqual([404, absent.body.detail])
        }
        for (const method of ['PUT', 'DELETE']) {
          expect((await outsider.send(method, `/v1/collections/${name}/documents/${path}`, 'x')).status).toBe(404)
        }
      }
    }
    expect((await staff.send('PUT', '/v1/collections/handbook/documents/a.md', 'x')).status).toBe(403)
    expect((await writer.send('GET', '/v1/collections/pay/documents/bands.txt')).status).toBe(404)

    const claims = { tenant: 'acme', sub: 'moved' }
    const { paths, sessionId, citations } = await (await as({ ...claims, scope: 'hr board' })).search('secret salary')
    expect(paths).toEqual(expect.arrayContaining(['pay/bands.txt', 'board/plan.md']))
    const around = citations.find(({ path }) => path === 'pay/bands.txt').index
    expect(await (await as(claims)).search({ around }, { sessionId })).toMatchObject({ status: 'failed' })
  })

  test('a file comes back byte for byte, and never as a page', async () => {
    const page = Buffer.from(`<h1>Café</h1><script>/* ${randomBytes(400_000).toString('hex')} */</script>`)
    await writer.client.putDocument('handbook', 'a b/100% cafe\u0301?.html', page)
    const response = await staff.fetch('GET', `/v1/collections/handbook/documents/a%20b/100%25%20caf%C3%A9%3F.html`)
    expect(page.equals(await response.bytes())).toBe(true)
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment',
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    })
    for (const path of ['a//b.md', 'a%5Cb.md', 'a%00.md', `${'x'.repeat(1025)}.md`]) {
      expect((await writer.send('PUT', `/v1/collections/handbook/documents/${path}`, 'x')).body.code).toBe(
        'invalid_path',
      )
    }
  })

  test('what is removed is gone at once, on every instance, and then from the store', async () => {
    const elsewhere = await as({ tenant: 'acme', scope: 'board' }, second.url)
    for (const text of ['The printer is upstairs', 'The printer is downstairs']) {
      await writer.client.putDocument('handbook', 'printer.txt', text)
    }
    await elsewhere.settle()
    expect((await elsewhere.search('printer')).result).toMatch(/^(?!.*upstairs).*downstairs/)
    await writer.client.deleteDocument('handbook', 'printer.txt')
    rmSync(join(folder.path, 'old.md'))
    expect((await elsewhere.search('printer minutes')).result).not.toMatch(/printer|minutes/)
    for (const address of [
      'handbook/documents/printer.txt',
      'handbook/passages/printer.txt',
      'board/documents/old.md',
    ]) {
      expect((await elsewhere.send('GET', `/v1/collections/${address}`)).status).toBe(404)
    }
    await expect.poll(() => stack.query("select * from passages where text like '%printer%'")).toEqual([])
  })

  test('a file that is replaced is found all along, and listed once', async () => {
    await writer.client.putDocument('handbook', 'results.pdf', pdf([[[60, 700, 'Revenue fell']]]))
    await writer.settle()
    const bytes = pdf(Array.from({ length: 40 }, (_, page) => [[60, 700, `Revenue rose by ${page}`]]))
    expect(await writer.client.putDocument('handbook', 'results.pdf', bytes)).toMatchObject({ size: bytes.length })
    expect((await staff.client.getDocument('handbook', 'results.pdf')).size).toBe(bytes.length)
    for (let isReady = false; !isReady; ) {
      const listed = (await states('handbook')).filter(({ path }) => path === 'results.pdf')
      expect(listed).toMatchObject([{ size: bytes.length }])
      isReady = listed[0].state === 'ready'
      const { paths, result } = await (await as({ tenant: 'acme' })).search('revenue')
      expect(paths).toContain('handbook/results.pdf')
      if (isReady) expect(result).not.toContain('Revenue fell')
    }
    await writer.client.putDocument('handbook', 'results.pdf', pdf([[[60, 700, 'Revenue stayed']]]))
    await writer.client.deleteDocument('handbook', 'results.pdf')
    expect((await staff.search('revenue')).paths).not.toContain('handbook/results.pdf')
  })

  test('the command adds a folder, names what failed and why, lists and removes', async () => {
    const files = makeFolder({
      'new/a.md': 'A favourite desk',
      'b.txt': 'Desk, desk',
      'd.pdf': pdf([[[60, 700, 'Terms']], picture()]),
      'c.doc': compoundFile('WordDocument'),
    })
    const command = (...args) =>
      run(['documents', ...args, '--url', stack.url], { env: { MILLRACE_TOKEN: writer.token } })
    const added = await command('add', 'handbook', files.path, '--into', 'office').finally(files.close)
    expect(added).toMatchObject({
      code: 1,
      stdout: '3 of 4 ready\n',
      stderr: expect.stringMatching(/^office\/c\.doc is .*old.*\noffice\/d\.pdf .* not read on page 2/),
    })
    const { admin } = (await as({ tenant: 'acme', scope: 'admin' })).client
    expect((await admin.status()).collections[0]).toMatchObject({ ok: false, failed: 1 })
    expect(stack.api.lines.concat(second.lines).join('\n')).toMatch(/office\/d\.pdf.*page 2.*read with a warning/)
    expect(await command('remove', 'handbook', 'office/c.doc')).toMatchObject({ code: 0, stderr: '' })
    expect((await command('list', 'handbook')).stdout.match(/.*office.*/g)).toEqual([
      'ready    office/b.txt',
      expect.stringMatching(/^ready {4}office\/d\.pdf .* page 2/),
      'ready    office/new/a.md',
    ])
  })

  test('a reranker reorders, and without either provider a search goes on and says so', async () => {
    expect((await staff.search('desk')).paths[0]).toBe('handbook/office/new/a.md')
    models.fault = () => 503
    await writer.client.putDocument('handbook', 'lamp.txt', 'The lamp by the desk')
    await expect.poll(async () => (await staff.search('lamp')).paths).toEqual(['handbook/lamp.txt'])
    expect(await states('handbook')).toContainEqual(
      expect.objectContaining({ state: 'indexing', passages: 1, embedded: 0 }),
    )
    const { paths, warning } = await staff.search('desk')
    expect([paths[0], warning]).toEqual(['handbook/office/b.txt', expect.stringMatching(/only keywords.*reranker/)])

    // A text that the provider finds too long holds up nothing.
    models.fault = ({ input }) => (input?.some((text) => text.length > 500) ? 400 : undefined)
    await writer.client.putDocument('handbook', 'long.txt', 'A baby. '.repeat(100))
    await writer.settle()
    models.fault = () => undefined
    expect((await staff.search('parental')).paths).toContain('handbook/long.txt')
  })

  test('no restart or second instance reads or embeds again, and a new model embeds in the background', async () => {
    const ids = () => stack.query("select id, revision from documents where status = 'read' order by id")
    const before = await ids()
    await stack.restartApi()
    await writer.client.putDocument('pay', 'bands.txt', 'The secret salary bands')
    expect((await staff.search('vacation')).paths[0]).toBe('handbook/leave/annual.md')
    expect(await ids()).toEqual(before)
    expect(models.embedded('one')).toEqual([...new Set(models.embedded('one'))])

    config.search.embeddings.model = 'two'
    config.documents[0].scopes = ['staff']
    models.fault = ({ input }) => (input?.[0].includes('\n') ? 503 : undefined)
    await stack.restartApi()
    expect((await staff.send('GET', '/v1/collections/handbook/documents/lamp.txt')).status).toBe(404)
    const member = await as({ tenant: 'acme', scope: 'staff hr board' })
    expect((await member.search('annual')).paths).toEqual(['handbook/leave/annual.md'])
    models.fault = () => undefined
    await member.settle()
    expect((await member.search('vacation')).paths[0]).toBe('handbook/leave/annual.md')
    expect(models.embedded('two')).toEqual([...new Set(models.embedded('two'))])
  })
})
