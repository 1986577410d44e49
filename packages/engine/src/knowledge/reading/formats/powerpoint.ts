import type { Archive } from '../archive.ts'
import { type Block, slide } from '../blocks.ts'
import { child, children, descendants } from '../markup.ts'
import { commentBlocks, drawingBlocks } from './drawings.ts'

export function readPowerPoint(archive: Archive, main: string): Block[] {
  return children(child(archive.require(main), 'sldIdLst'), 'sldId').flatMap(({ attributes }, index) => {
    const name = archive.target(main, attributes.id) ?? ''
    const shapes = drawingBlocks(child(archive.require(name), 'cSld'), { archive, name })
    const notes = archive.related(name, 'notesSlide').flatMap((notesName) =>
      descendants(archive.xml(notesName), 'sp')
        .filter((shape) => (descendants(shape, 'ph')[0]?.attributes.type ?? 'body') === 'body')
        .flatMap((shape) => drawingBlocks(shape, { archive, name: notesName })),
    )
    return slide(index, [...shapes, ...commentBlocks(archive, name)], notes)
  })
}
