import { posix } from 'node:path'
import { unzipSync } from 'fflate'
import { damaged, MB, tooLarge } from './limits.ts'
import { type Consumer, child, descendants, type Element, parseXml, textOf } from './markup.ts'

const READ = /\.(xml|rels)$/i
const NEVER_READ = /pivotCache|calcChain|externalLinks|slideLayouts|slideMasters|customXml/i

export interface Relation {
  id: string
  /** The last word of the type's address, which is all that Strict and Transitional files share. */
  type: string
  /** A part's name, or an address outside the file. */
  target: string
}

/** The XML parts of a zipped format: Office Open XML or OpenDocument. */
export class Archive {
  readonly #parts: Map<string, Uint8Array>
  readonly #relations = new Map<string, Map<string, Relation>>()

  constructor(bytes: Uint8Array, mostBytes: number) {
    let unpacked = 0
    const parts = unzipSync(bytes, {
      // No part unpacks to more than the size that it states.
      filter({ name, size, originalSize }) {
        if (!READ.test(name) || NEVER_READ.test(name)) return false
        unpacked += Math.max(size, originalSize)
        if (unpacked > mostBytes) throw tooLarge(`unpacks to more than ${mostBytes / MB} MB`)
        return true
      },
    })
    this.#parts = new Map(Object.entries(parts).map(([name, part]) => [keyOf(name), part]))
  }

  has(name: string): boolean {
    return this.#parts.has(keyOf(name))
  }

  /** The root element of a part that the file cannot do without. */
  require(name: string | undefined, consume?: Consumer): Element {
    const root = this.xml(name, consume)
    if (!root) throw damaged()
    return root
  }

  xml(name: string | undefined, consume?: Consumer): Element | undefined {
    const part = this.#parts.get(keyOf(name ?? ''))
    if (!part) return undefined
    const { children } = parseXml(new TextDecoder(part[0] === 0xff ? 'utf-16' : 'utf-8').decode(part), consume)
    return children.find((node) => typeof node !== 'string')
  }

  /** What a part refers to, by id. The file as a whole is the part ''. */
  relations(part: string): Map<string, Relation> {
    const known = this.#relations.get(part)
    if (known) return known
    const folder = posix.dirname(part)
    const listed = descendants(this.xml(posix.join(folder, '_rels', `${posix.basename(part)}.rels`)), 'Relationship')
    const relations = new Map(
      listed.map(({ attributes: { Id: id = '', Type = '', Target = '', TargetMode } }) => {
        const target = TargetMode === 'External' ? Target : posix.resolve('/', folder, Target).slice(1)
        return [id, { id, type: posix.basename(Type), target }]
      }),
    )
    this.#relations.set(part, relations)
    return relations
  }

  target(part: string, id: string | undefined): string | undefined {
    return this.relations(part).get(id ?? '')?.target
  }

  /** The parts of one type that a part refers to. */
  related(part: string, type: string): string[] {
    return [...this.relations(part).values()].flatMap((relation) => (relation.type === type ? relation.target : []))
  }

  get title(): string {
    const title = textOf(child(this.xml('docProps/core.xml') ?? child(this.xml('meta.xml'), 'meta'), 'title'))
    return /^(PowerPoint[ -]\S+|\S+ (de )?PowerPoint|Slide 1|Word Document|Untitled)$/i.test(title) ? '' : title
  }
}

/** Part names ignore case, and some writers use backslashes. */
function keyOf(name: string): string {
  return name.replaceAll('\\', '/').replaceAll('%20', ' ').toLowerCase()
}
