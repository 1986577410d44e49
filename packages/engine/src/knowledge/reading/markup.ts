import { Parser } from 'htmlparser2'
import { damaged, UnreadableFile } from './limits.ts'

/** The parser's work for each tag grows with the number of open ones, and the readers recurse. */
const MAX_DEPTH = 1000

/** Names have no prefix, which makes Strict and Transitional Office files, and every writer's prefixes, read alike. */
export interface Element {
  name: string
  attributes: Record<string, string | undefined>
  children: Node[]
}

export type Node = Element | string

/** Is given each element as it closes, and returns true to leave it out of the tree, which keeps a long file small. */
export type Consumer = (element: Element) => boolean

export function parseXml(xml: string, consume?: Consumer): Element {
  return parse(xml, true, consume)
}

export function parseHtml(html: string): Element {
  return parse(html, false)
}

function parse(source: string, xmlMode: boolean, consume?: Consumer): Element {
  const root: Element = { name: '', attributes: {}, children: [] }
  const open = [root]
  const local = (name: string): string => (xmlMode ? name.slice(name.indexOf(':') + 1) : name)
  const handlers = {
    onopentag(name: string, given: Record<string, string>): void {
      if (open.length > MAX_DEPTH) throw new UnreadableFile('too_large', `has more than ${MAX_DEPTH} tags open at once`)
      const attributes: Element['attributes'] = {}
      // Where `id` and `r:id` meet, the relationship is the one that is needed.
      for (const key in given) if (key.includes(':') || !(key in attributes)) attributes[local(key)] = given[key]
      open.push({ name: local(name), attributes, children: [] })
    },
    ontext(text: string): void {
      const { children } = open.at(-1) ?? root
      if (typeof children.at(-1) === 'string') children[children.length - 1] += text
      else children.push(text)
    },
    onclosetag(): void {
      const element = open.pop() as Element
      if (!consume?.(element)) open.at(-1)?.children.push(element)
    },
  }
  const parser = new Parser(handlers, { xmlMode })
  parser.write(source)
  // HTML may leave its tags open. XML that does was cut short.
  if (xmlMode && open.length > 1) throw damaged()
  parser.end()
  return root
}

/** The child elements, or those of them with one of these names. */
export function children(parent: Element | undefined, ...names: string[]): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element => typeof node !== 'string' && (names.length === 0 || names.includes(node.name)),
  )
}

/** Follows a path of child names. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce(
    (element, name) =>
      element?.children.find((node): node is Element => typeof node !== 'string' && node.name === name),
    parent,
  )
}

/** The outermost elements with one of these names, at any depth. */
export function descendants(parent: Element | undefined, ...names: string[]): Element[] {
  return children(parent).flatMap((element) =>
    names.includes(element.name) ? element : descendants(element, ...names),
  )
}

export function textOf(node: Node | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textOf).join('') ?? '')
}
