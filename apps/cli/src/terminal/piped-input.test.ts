import { Readable } from 'node:stream'
import { afterEach, expect, test, vi } from 'vitest'
import { readPipedInput } from './piped-input.ts'

const SAVED = '\ufeffGrüße\r\n🙂\r\n'

afterEach(() => vi.restoreAllMocks())

function pipeIn(bytes) {
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([bytes.subarray(0, 1), bytes.subarray(1)]))
  return readPipedInput(false)
}

test.for([
  ['UTF-8', Buffer.from(SAVED)],
  ['UTF-16, as Windows PowerShell writes it', Buffer.from(SAVED, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(SAVED, 'utf16le').swap16()],
])('reads %s', async ([, bytes]) => {
  expect(await pipeIn(bytes)).toBe('Grüße\n🙂')
})

test('leaves another encoding, and a PDF, for the API to read', async () => {
  for (const bytes of [Buffer.from('Grüße', 'latin1'), Buffer.from('%PDF-1.4')])
    expect(await pipeIn(bytes)).toEqual(bytes)
})
