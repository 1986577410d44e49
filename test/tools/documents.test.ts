import { mkdirSync, renameSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { anyone, openToolbox, owned } from './harness.ts'

async function openDocuments(config, env) {
  const toolbox = await openToolbox(config, env)
  const search = async (query, caller) => {
    const result = await toolbox.call('search_documents', { query }, { caller })
    return { ...result, results: JSON.parse(result.text).results }
  }
  const paths = async (query, caller) => (await search(query, caller)).cited.map(({ path }) => path)
  const skipped = () => Object.fromEntries(toolbox.logs.filter((line) => line.reason).map((l) => [l.path, l.reason]))
  return { ...toolbox, search, paths, skipped }
}

const folderOf = (files) => owned(makeFolder(files)).path
const openFolder = (path, config = {}) => openDocuments(config, { MILLRACE_KNOWLEDGE_DIR: path })

test('each passage is a source of its own', async () => {
  const { search } = await openFolder(
    folderOf({
      'policies/returns.md':
        '# Returns\n\n## Labels\n\nPrint a label for the refund.\n\n## Refunds\n\nA refund takes five days.\n',
      'shipping.txt': 'Parcels leave on Mondays.',
    }),
  )
  const { results, cited } = await search('How many days do refunds take?')
  const source = { title: 'Returns', path: 'policies/returns.md' }
  expect(results[0]).toEqual({ citation: 1, ...source, section: 'Refunds', text: 'A refund takes five days.' })
  expect(cited[0]).toMatchObject({ ...source, section: 'Refunds', snippet: 'A refund takes five days.' })
  expect((await search('refund')).results.map(({ citation }) => citation)).toEqual([1, 2])
})

test('no one document fills the results, unless the query names it or the search is narrowed to it', async () => {
  const long = Array.from({ length: 20 }, (_, part) => `## Part ${part}\n\nfee fee`).join('\n\n')
  const { paths, call } = await openFolder(folderOf({ 'tariff.md': long, 'short.md': 'There is one fee' }))
  expect(await paths('fee')).toEqual(['tariff.md', 'tariff.md', 'tariff.md', 'short.md'])
  expect(await paths('fee in the tariff')).toEqual(Array(6).fill('tariff.md'))
  expect((await call('search_documents', { query: 'fee', path: 'tariff.md' })).cited).toHaveLength(6)
  expect((await call('search_documents', { query: 'fee', path: 'short.md' })).cited).toHaveLength(1)
  expect(await call('search_documents', { query: 'fee', path: 'none.md' })).toMatchObject({ ok: false })
})

test('no match, stop words and query syntax cite nothing', async () => {
  const { search, call } = await openFolder(folderOf({ 'a.md': 'What is it that we do? Der Hund und die Katze. です' }))
  for (const query of [
    'zebra',
    'What is it?',
    'der die und',
    'です',
    '',
    '"*" OR (NEAR:',
    '\0\ud83d',
    'x'.repeat(1e6),
  ]) {
    expect(await search(query)).toMatchObject({ ok: true, results: [], cited: [] })
  }
  expect(await call('search_documents', { q: 'Hund' })).toMatchObject({
    ok: false,
    text: expect.stringContaining('query'),
  })
})

test('questions in any script find their document, and no other', async () => {
  const cases = [
    ['返品は三十日以内です', '返品', '返品はいつまでですか？', '返品 policy'],
    ['配送は無料です。iPhoneケースも対象です', 'iphone 配送', 'ｹｰｽ'],
    ['我们的退货期限是两周。猫不能退。', '退货期限是什么？', '猫'],
    ['환불은 영업일 기준입니다', '환불을 어떻게 받나요'],
    ['การคืนสินค้าทำได้ภายในสามสิบวัน', 'คืนสินค้า'],
    ['Возврат товаров возможен', 'Как оформить возврат?', 'товары'],
    ['Le café ferme à midi. Große Straße', 'CAFE', 'cafe\u0301', 'strasse'],
    ['سياسة الإرجاع واضحة', 'إرجاع'],
    ['वापसी की नीति', 'वापसी'],
    [
      'Set stopOnDisconnect for IT staff, on vac\u00adations',
      'disconnecting',
      'stopondisconnect',
      'Who is IT?',
      'vacation',
    ],
  ]
  const { paths } = await openFolder(folderOf(Object.fromEntries(cases.map(([text], index) => [`${index}.txt`, text]))))
  for (const [index, [, ...queries]] of cases.entries()) {
    for (const query of queries) expect(await paths(query), query).toEqual([`${index}.txt`])
  }
})

test('each file is read rightly, or skipped with its name and the cause', async () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le')
  const folder = folderOf({
    'le.txt': utf16('\ufeffmarker café'),
    'be.TXT': utf16('\ufeffmarker café').swap16(),
    'bom.md': '\ufeff# Title\r\n\r\nmarker café\r\n',
    'latin1.txt': Buffer.from('marker café', 'latin1'),
    'binary.txt': Buffer.concat([
      Buffer.from([0x7f, 0x45, 0x4c, 0x46, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0]),
      Buffer.from('marker'),
    ]),
    'huge.txt': 'marker',
    'paper.pdf': 'marker',
    'empty.md': '',
  })
  truncateSync(join(folder, 'huge.txt'), 101 * 1024 * 1024)
  const { search, skipped } = await openFolder(folder)
  const { results } = await search('marker')
  expect(Object.fromEntries(results.map(({ path, text }) => [path, text]))).toEqual({
    'le.txt': 'marker café',
    'be.TXT': 'marker café',
    'bom.md': 'marker café',
    'latin1.txt': 'marker café',
  })
  expect(skipped()).toEqual({
    'binary.txt': expect.stringContaining('neither text'),
    'huge.txt': expect.stringContaining('100 MB'),
    'latin1.txt': expect.stringContaining('guessed to be windows-1252'),
    'paper.pdf': expect.stringContaining('damaged'),
  })
})

test('results stay valid JSON within the limit, and only what is shown is cited', async () => {
  const text = `marker ${'"🙂'.repeat(390)}`
  const { search } = await openFolder(folderOf({ 'a.txt': text, 'b.txt': text }), { tools: { maxResultLength: 1000 } })
  const result = await search('marker')
  expect(result.text.length).toBeLessThanOrEqual(1000)
  expect(result.results).toHaveLength(1)
  expect(result.results[0].text).toMatch(/^marker ("🙂)+"?$/u)
  expect(result.cited).toHaveLength(1)
})

test('changed, added and removed files are noticed', async () => {
  const folder = folderOf({ 'changed.md': 'apple', 'removed.md': 'cherry', 'kept.md': 'damson' })
  const { paths } = await openFolder(folder)
  writeFileSync(join(folder, 'changed.md'), 'melon')
  rmSync(join(folder, 'removed.md'))
  mkdirSync(join(folder, 'new'))
  writeFileSync(join(folder, 'new/added.md'), 'banana')
  await expect
    .poll(() => Promise.all(['apple', 'melon', 'cherry', 'banana', 'damson'].map((word) => paths(word))))
    .toEqual([[], ['changed.md'], [], ['new/added.md'], ['kept.md']])
})

test('a folder that is a link follows a deploy that repoints it', async () => {
  const base = folderOf({ 'one/a.md': 'apple', 'two/b.md': 'apple' })
  symlinkSync('one', join(base, 'current'))
  const { paths } = await openFolder(join(base, 'current'))
  symlinkSync('two', join(base, 'next'))
  renameSync(join(base, 'next'), join(base, 'current'))
  await expect.poll(() => paths('apple')).toEqual(['b.md'])
})

test('links neither leave the folder nor loop, and hidden files are skipped', async () => {
  const names = [
    'docs/real.md',
    'docs/.draft.md',
    'docs/.git/notes.md',
    'docs/$RECYCLE.BIN/S-1-5-21/$R1.md',
    'docs/#snapshot/monday/real.md',
    'docs/..data/mounted.md',
    'docs-private/pay.md',
  ]
  const base = folderOf(Object.fromEntries(names.map((name) => [name, 'marker'])))
  const links = {
    'out.md': '../docs-private/pay.md',
    out: '../docs-private',
    loop: '.',
    'self.md': 'self.md',
    'alias.md': 'real.md',
    'draft.md': '.draft.md',
    git: '.git',
    'mounted.md': '..data/mounted.md',
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(base, 'docs', name))
  writeFileSync(Buffer.from(join(base, 'docs', 'Prämie.md'), 'latin1'), 'marker')
  const { paths, skipped } = await openFolder(join(base, 'docs'))
  expect((await paths('marker')).sort()).toEqual(['mounted.md', 'real.md'])
  expect(skipped()['Pr\ufffdmie.md']).toContain('name is not in UTF-8')
  expect(skipped()['out.md']).toContain('outside the folder')
})

test('callers search only their own folders, even where one lies inside another', async () => {
  const acme = folderOf({ 'docs/a.md': 'marker', 'docs/hr/pay.md': 'marker' })
  const globex = folderOf({ 'docs/a.md': 'marker' })
  symlinkSync('hr/pay.md', join(acme, 'docs/pay.md'))
  const documents = [
    { path: join(acme, 'docs'), tenants: ['acme'] },
    { path: join(acme, 'docs/hr'), name: 'people', tenants: ['acme'], scopes: ['hr'] },
    { path: join(globex, 'docs'), tenants: ['globex'] },
  ]
  const { paths, names } = await openDocuments({ documents }, { MILLRACE_KNOWLEDGE_DIR: join(globex, 'docs') })
  const caller = (tenant, ...scopes) => ({ ...anyone, tenant, scopes })
  expect(await paths('marker', caller('acme'))).toEqual(['docs/a.md'])
  expect((await paths('marker', caller('acme', 'hr'))).sort()).toEqual(['docs/a.md', 'people/pay.md'])
  expect(await paths('marker', caller('globex', 'hr'))).toEqual(['docs-2/a.md'])
  expect(names(caller('other', 'hr'))).toEqual([])
})

test('a folder that does not exist is refused by the name of its setting', async () => {
  await expect(openFolder(join(folderOf({}), 'missing'))).rejects.toThrow(/^MILLRACE_KNOWLEDGE_DIR: .*missing.*ENOENT/)
})

test('a deadline with a fraction of a second lets a search run', async () => {
  const { paths } = await openFolder(folderOf({ 'a.md': 'Parcels' }), { tools: { timeoutSeconds: 16.1 } })
  expect(await paths('parcels')).toEqual(['a.md'])
})
