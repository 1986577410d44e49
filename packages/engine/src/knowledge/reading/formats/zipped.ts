import { Archive } from '../archive.ts'
import type { Block, Reading } from '../blocks.ts'
import { locked, oldFormat, type ReadingLimits, UnreadableFile } from '../limits.ts'
import { descendants } from '../markup.ts'
import { readExcel } from './excel.ts'
import { readOpenDocument } from './open-document.ts'
import { readPowerPoint } from './powerpoint.ts'
import { readWord } from './word.ts'

export function readZipped(bytes: Uint8Array, limits: ReadingLimits): Reading {
  const archive = new Archive(bytes, limits.unpackedBytes)
  const blocks = blocksOf(archive, limits)
  return { title: archive.title, blocks }
}

function blocksOf(archive: Archive, limits: ReadingLimits): Block[] {
  if (descendants(archive.xml('META-INF/manifest.xml'), 'encryption-data').length > 0) throw locked()
  if (archive.has('content.xml')) return readOpenDocument(archive, limits)
  const [main = ''] = archive.related('', 'officeDocument')
  if (main.endsWith('.bin')) throw oldFormat()
  if (/^word\/|document\d*\.xml$/i.test(main) && !main.startsWith('visio/')) return readWord(archive, main)
  if (/workbook\d*\.xml$/i.test(main)) return readExcel(archive, main)
  if (/presentation\d*\.xml$/i.test(main)) return readPowerPoint(archive, main)
  throw new UnreadableFile('unsupported', 'is an archive that is no Word, Excel, PowerPoint or OpenDocument file')
}
