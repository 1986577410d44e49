import { afterAll, expect, test } from 'vitest'
import { MB, READING_LIMITS, UnreadableFile } from '../../packages/engine/src/knowledge/reading/limits.ts'
import { readFile } from '../../packages/engine/src/knowledge/reading/read-file.ts'
import { ReaderPool } from '../../packages/engine/src/knowledge/reading/reader-pool.ts'
import { compoundFile, docx, openDocument, para, pdf, report, zip } from './samples.ts'

const pools = []
const poolWith = (limits) => pools[pools.push(new ReaderPool({ limits })) - 1]
afterAll(() => Promise.all(pools.map((pool) => pool.close())))

const hex = (bytes) => `<${'ab'.repeat(bytes)}>`
const encrypted = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${hex(32)} /U ${hex(32)} >> /ID [${hex(16)} ${hex(16)}]`
const manifest =
  '<manifest:manifest><manifest:file-entry><manifest:encryption-data/></manifest:file-entry></manifest:manifest>'
const repeated = `<office:spreadsheet><table:table><table:table-row table:number-rows-repeated="1000000">
  <table:table-cell table:number-columns-repeated="16000"><text:p>x</text:p></table:table-cell></table:table-row></table:table></office:spreadsheet>`
const bomb = docx(para('a'.repeat(2 * MB)))

/** Makes a zip's directory say that each of its parts is small. */
function understated(file) {
  const copy = Buffer.from(file)
  for (let at = copy.indexOf('PK\x01\x02'); at >= 0; at = copy.indexOf('PK\x01\x02', at + 1)) {
    copy.writeUInt32LE(Math.min(copy.readUInt32LE(at + 24), 1000), at + 24)
  }
  return copy
}

test.for([
  ['scan.pdf', pdf(['BI /W 1 /H 1 /BPC 8 /CS /G ID x EI']), 'no_text', 'scan'],
  ['pictures.docx', docx(para('')), 'no_text', 'pictures'],
  ['locked.pdf', pdf([[[60, 700, 'Secret']]], { trailer: encrypted }), 'password', 'password'],
  ['locked.xlsx', compoundFile('EncryptedPackage'), 'password', 'password'],
  ['locked.odt', openDocument('', '', { 'META-INF/manifest.xml': manifest }), 'password', 'password'],
  ['old.doc', compoundFile('WordDocument'), 'old_format', 'Save it as .docx'],
  ['renamed.xlsx', compoundFile('Workbook'), 'old_format', 'old'],
  ['cut.pdf', report(2).subarray(0, 300), 'broken', 'damaged'],
  ['cut.docx', docx(para('Hello')).subarray(0, 200), 'broken', 'damaged'],
  ['sign-in-page.docx', '<html>Sign in</html>', 'broken', 'damaged'],
  ['quote.csv', 'a,b\n"open,1\n', 'broken', 'quotation mark'],
  ['photos.zip', zip({ 'a.jpg': 'x' }), 'unsupported', 'archive'],
  ['program.txt', Buffer.from('7f454c46020101000000000000000000', 'hex'), 'unsupported', 'neither text'],
  ['bomb.docx', bomb, 'too_large', 'unpacks to more than 1 MB'],
  ['understated.docx', understated(bomb), 'broken', 'damaged'],
  ['repeated.ods', openDocument(repeated), 'too_large', '30,000,000 characters'],
  ['deep.html', '<div>'.repeat(2000), 'too_large', '1000 tags'],
])('names the cause for %s', async ([name, content, kind, words]) => {
  const failure = await readFile(Buffer.from(content), name, { ...READING_LIMITS, unpackedBytes: MB }).catch(
    (error) => error,
  )
  expect(failure).toMatchObject({ kind, message: expect.stringContaining(words) })
})

test.concurrent.for([
  [{ seconds: 0.01, secondsPerMb: 0 }, 'takes more than 0.01 seconds'],
  [{ memoryBytes: 64 * MB }, 'needs more than 64 MB'],
  [{ fileBytes: 0.25 * MB }, 'is larger than 0.25 MB'],
])('a file that passes %j is refused', async ([limits, words], { expect }) => {
  await expect(poolWith(limits).read(report(300), 'long.pdf')).rejects.toMatchObject({
    kind: 'too_large',
    message: expect.stringContaining(words),
  })
})

test.concurrent('a failed or abandoned file costs the next nothing, and closing blames no file', async ({ expect }) => {
  const pool = poolWith({})
  const leaving = new AbortController()
  const abandoned = pool.read(report(300), 'long.pdf', leaving.signal)
  const broken = pool.read(Buffer.from('PK\x03\x04'), 'a.docx').catch((error) => error)
  const next = pool.read(docx(para('Hello')), 'b.docx')
  setImmediate(() => leaving.abort(new Error('left')))
  await expect(abandoned).rejects.toThrow('left')
  expect(await broken).toBeInstanceOf(UnreadableFile)
  expect(await next).toEqual({ title: 'b', blocks: [{ type: 'paragraph', text: 'Hello' }] })

  const closed = pool.read(report(300), 'long.pdf').catch((error) => error)
  await pool.close()
  expect(await closed).not.toBeInstanceOf(UnreadableFile)
})
