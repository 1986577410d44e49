import { type Block, heading, inlineText, linked, oneLine, paragraph, type Reading, raised, struck } from '../blocks.ts'
import { children, descendants, type Element, type Node, parseHtml, textOf } from '../markup.ts'
import { placeCells, span, tableBlocks } from '../tables.ts'

const UNSEEN = new Set('script style template noscript svg nav title iframe xml'.split(' '))
const CONTAINERS = new Set(
  `html body p div section article main header footer aside blockquote dl dt dd figure figcaption form fieldset legend
  hr details summary address center caption option li tr td th ul ol pre table h1 h2 h3 h4 h5 h6`.split(/\s+/),
)

export function readHtml(html: string): Reading {
  const root = parseHtml(html)
  const title = descendants(root, 'title', 'svg').find(({ name }) => name === 'title')
  return { title: textOf(title), blocks: blocksOf(root) }
}

function blocksOf(parent: Element): Block[] {
  const blocks: Block[] = []
  let line = ''
  const endLine = (): void => {
    const text = line.replace(/ +/g, ' ').replace(/ ?\n ?/g, '\n')
    if (text.trim()) blocks.push(paragraph(text.trim()))
    line = ''
  }
  for (const node of parent.children) {
    if (typeof node === 'string' || !holdsBlocks(node)) line += inline(node)
    else if (!isUnseen(node)) {
      endLine()
      for (const block of elementBlocks(node)) blocks.push(block)
    }
  }
  endLine()
  return blocks
}

const blockHolders = new WeakMap<Element, boolean>()

function holdsBlocks(element: Element): boolean {
  const holds = blockHolders.get(element) ?? (CONTAINERS.has(element.name) || children(element).some(holdsBlocks))
  blockHolders.set(element, holds)
  return holds
}

function isUnseen({ name, attributes }: Element): boolean {
  return UNSEEN.has(name) || (attributes.hidden !== undefined && attributes.hidden !== 'until-found')
}

function elementBlocks(element: Element): Block[] {
  const { name } = element
  if (/^h[1-6]$/.test(name)) return headingBlocks(element)
  if (name === 'pre') return [paragraph(`\`\`\`\n${preformatted(element).replace(/^\n/, '').trimEnd()}\n\`\`\``)]
  if (name === 'table') return table(element)
  if (name === 'ul' || name === 'ol') return list(element)
  if (name === 'del') return [paragraph(struck(inlineText(blocksOf(element))))]
  return blocksOf(element)
}

/** Headings become titles, which clients show as plain text, so their links and code lose their marks. */
function headingBlocks(element: Element): Block[] {
  for (const marked of descendants(element, 'a', 'code')) {
    if (/^[#¶§\u200b]$/.test(textOf(marked).trim())) marked.children = []
    marked.name = 'span'
  }
  return [heading(Number(element.name[1]), inlineText(blocksOf(element)))]
}

function preformatted(node: Node): string {
  return typeof node === 'string' ? node : node.name === 'br' ? '\n' : node.children.map(preformatted).join('')
}

function inline(node: Node): string {
  if (typeof node === 'string') return node.replace(/\s+/g, ' ')
  if (isUnseen(node)) return ''
  const { name, attributes } = node
  const text = node.children.map(inline).join('')
  if (name === 'br') return '\n'
  if (name === 'sup') return raised(text)
  if (name === 'del' || name === 's' || name === 'strike') return struck(text)
  if (name === 'a') return linked(text, attributes.href)
  if (name === 'code') return `\`${text}\``
  if (name === 'img') return attributes.alt ? ` ${oneLine(attributes.alt)} ` : ''
  if (name === 'input' && attributes.type === 'checkbox') return attributes.checked === undefined ? '[ ] ' : '[x] '
  return name === 'button' || name === 'rt' ? ` ${text} ` : text
}

function list(element: Element): Block[] {
  let number = Number(element.attributes.start ?? 1) - 1
  const blocks: Block[] = []
  for (const item of element.children) {
    const isItem = typeof item !== 'string' && item.name === 'li'
    if (isItem) number = Number(item.attributes.value ?? number + 1)
    let marker = !isItem ? '  ' : element.name === 'ol' ? `${number}. ` : '- '
    for (const block of blocksOf({ ...element, children: [item] })) {
      const last = blocks.at(-1)
      if (block.type !== 'paragraph') blocks.push(block)
      else if (last?.type === 'paragraph') last.text += `\n${marker}${block.text.replaceAll('\n', '\n  ')}`
      else blocks.push(paragraph(marker + block.text.replaceAll('\n', '\n  ')))
      marker = '  '
    }
  }
  return blocks
}

function table(element: Element): Block[] {
  const rows = descendants(element, 'tr').filter((row) => !isUnseen(row))
  const cells = rows.map((row) => descendants(row, 'td', 'th'))
  // A table that lays out a page holds the page's headings, and is no table to its reader.
  const isLayout = cells.flat().some((cell) => cell.name === 'td' && descendants(cell, 'h1', 'h2').length > 0)
  if (isLayout || cells.flat().length < 2) return blocksOf(element)
  const grid = cells.map((row) =>
    row.map((cell) => ({
      text: inlineText(blocksOf(cell)),
      columns: span(cell.attributes.colspan),
      rows: cell.attributes.rowspan === '0' ? rows.length : span(cell.attributes.rowspan),
    })),
  )
  const headerRows = descendants(children(element, 'thead')[0], 'tr').length
  return [...blocksOf(outsideCells(element)), ...tableBlocks(placeCells(grid), headerRows)]
}

/** A table without its cells. What is left is its caption and any stray content, which a browser shows above it. */
function outsideCells(element: Element, isInRow = false): Element {
  const rest = element.children.flatMap((node): Node | [] => {
    if (typeof node === 'string') return node
    return isInRow && (node.name === 'td' || node.name === 'th')
      ? []
      : outsideCells(node, isInRow || node.name === 'tr')
  })
  return { ...element, name: element.name === 'table' ? 'div' : element.name, children: rest }
}
