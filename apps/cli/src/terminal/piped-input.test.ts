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

test('refuses an encoding that it would have to guess', async () => {
  await expect(pipeIn(Buffer.from('Grüße', 'latin1'))).rejects.toThrow('save it as UTF-8')
})
