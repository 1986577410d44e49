import { child, children, type Element } from '../markup.ts'
import { ordinal } from './numbers.ts'

const SAMPLES: Record<string, string> = {
  decimalZero: '01',
  lowerLetter: 'a',
  upperLetter: 'A',
  lowerRoman: 'i',
  upperRoman: 'I',
}

export function valueAt(element: Element | undefined, ...path: string[]): string | undefined {
  return child(element, ...path)?.attributes.val
}

/** A switch is on when its element is there, unless it says otherwise. */
export function isOn(element: Element | undefined): boolean {
  return element !== undefined && !/^(0|false|off)$/.test(element.attributes.val ?? '')
}

function byAttribute(parent: Element | undefined, name: string, key: string): Map<string | undefined, Element> {
  return new Map(children(parent, name).map((element) => [element.attributes[key] ?? '', element]))
}

/** What a Word file keeps apart from its text: which paragraphs are headings, and the numbers that lists show. */
export class WordStyles {
  readonly #styles: Map<string | undefined, Element>
  readonly #lists: Map<string | undefined, Element>
  readonly #definitions: Map<string | undefined, Element>
  /** Lists with one definition count on from each other. */
  readonly #counts = new Map<Element | undefined, number[]>()
  readonly #looks = new Map<string | undefined, Map<string, Element>>()
  readonly #restarted = new Set<Element>()

  constructor(styles: Element | undefined, numbering: Element | undefined) {
    this.#styles = byAttribute(styles, 'style', 'styleId')
    this.#lists = byAttribute(numbering, 'num', 'numId')
    this.#definitions = byAttribute(numbering, 'abstractNum', 'abstractNumId')
  }

  /** A setting of a run's text: that of its own properties, or else of its style, or else of its paragraph's style. */
  look(properties: Element | undefined, paragraph: Element, name: string): Element | undefined {
    return (
      child(properties, name) ??
      this.#lookOf(valueAt(properties, 'rStyle')).get(name) ??
      this.#lookOf(valueAt(paragraph, 'pPr', 'pStyle')).get(name)
    )
  }

  headingLevel(paragraph: Element): number | undefined {
    const name = valueAt(this.#stylesOf(paragraph)[0], 'name') ?? valueAt(paragraph, 'pPr', 'pStyle') ?? ''
    if (/^title$/i.test(name)) return 1
    const level = Number(
      /^heading ?(\d)$/i.exec(name)?.[1] ?? Number(valueAt(this.#setting(paragraph, 'outlineLvl'))) + 1,
    )
    return level >= 1 && level <= 9 ? level : undefined
  }

  /** Counts the paragraph, if it is an item, and gives its indent and its bullet or number. */
  nextMarker(paragraph: Element): string {
    const list = this.#lists.get(valueAt(this.#setting(paragraph, 'numPr', 'numId')))
    if (!list) return ''
    const depth = Math.min(Math.max(Number(valueAt(this.#setting(paragraph, 'numPr', 'ilvl'))) || 0, 0), 8)
    const definition = this.#definitionOf(list)
    const at = (parent: Element | undefined, name: string, index: number): Element | undefined =>
      children(parent, name).find(({ attributes }) => Number(attributes.ilvl) === index)
    const level = (index: number): Element | undefined =>
      child(at(list, 'lvlOverride', index), 'lvl') ?? at(definition, 'lvl', index)
    const start = (index: number): number => Number(valueAt(level(index), 'start') ?? 1)

    const counts = this.#counts.get(definition) ?? []
    this.#counts.set(definition, counts)
    const restart = child(at(list, 'lvlOverride', depth), 'startOverride')
    if (restart && !this.#restarted.has(restart)) counts[depth] = Number(valueAt(restart))
    else counts[depth] = (counts[depth] ?? start(depth) - 1) + 1
    if (restart) this.#restarted.add(restart)
    counts.length = depth + 1
    for (let index = 0; index < depth; index++) counts[index] ??= start(index)

    const indent = '  '.repeat(depth)
    if (valueAt(level(depth), 'numFmt') === 'bullet') return `${indent}- `
    const label = (valueAt(level(depth), 'lvlText') ?? '').replace(/%(\d)/g, (_, digit) => {
      const kind = isOn(child(level(depth), 'isLgl')) ? '' : (valueAt(level(digit - 1), 'numFmt') ?? '')
      return kind === 'none' ? '' : ordinal(counts[digit - 1] ?? 1, SAMPLES[kind] ?? '1')
    })
    return label ? `${indent}${label} ` : indent
  }

  #definitionOf(list: Element): Element | undefined {
    const own = this.#definitions.get(valueAt(list, 'abstractNumId'))
    const style = this.#styles.get(valueAt(own, 'numStyleLink'))
    const linked = this.#lists.get(valueAt(style, 'pPr', 'numPr', 'numId'))
    return this.#definitions.get(valueAt(linked, 'abstractNumId')) ?? own
  }

  /** A paragraph's own setting, or else that of its style. */
  #setting(paragraph: Element, ...path: string[]): Element | undefined {
    return [paragraph, ...this.#stylesOf(paragraph)].map((source) => child(source, 'pPr', ...path)).find(Boolean)
  }

  /** The settings that a style gives its text, by name. */
  #lookOf(id: string | undefined): Map<string, Element> {
    const known = this.#looks.get(id)
    if (known) return known
    const settings = this.#chain(id)
      .toReversed()
      .flatMap((style) => children(child(style, 'rPr')))
    const look = new Map(settings.map((setting) => [setting.name, setting]))
    this.#looks.set(id, look)
    return look
  }

  #stylesOf(paragraph: Element): Element[] {
    return this.#chain(valueAt(paragraph, 'pPr', 'pStyle'))
  }

  /** A style, and those that it is based on. */
  #chain(id: string | undefined): Element[] {
    const chain: Element[] = []
    let style = this.#styles.get(id)
    for (; style && !chain.includes(style); style = this.#styles.get(valueAt(style, 'basedOn'))) chain.push(style)
    return chain
  }
}
