import { PDFiumModule } from '@hyzyla/pdfium'
import type { Heading, Reading } from '../blocks.ts'
import { damaged, locked, onlyPictures } from '../limits.ts'
import { layOut } from './pdf-layout.ts'
import { type Glyph, type Line, linesOf } from './pdf-lines.ts'

/** PDFium's C functions, of which the package declares only some. All take and give numbers. */
type Pdfium = Awaited<ReturnType<typeof PDFiumModule>> & Record<CFunction, (...parameters: number[]) => number>
type CFunction =
  | `_FPDFText_Get${'Unicode' | 'LooseCharBox' | 'CharOrigin' | 'FontInfo' | 'FontSize' | 'Matrix' | 'TextObject'}`
  | `_FPDFPage_${'GetAnnotCount' | 'GetAnnot' | 'CloseAnnot' | 'CountObjects' | 'GetObject'}`
  | `_FPDFPageObj_Get${'Type' | 'Bounds'}`
  | `_FPDFFormObj_${'CountObjects' | 'GetObject'}`
  | `_FPDFAnnot_${'GetSubtype' | 'GetStringValue'}`

const PASSWORD_ERRORS = [4, 5]
const ANNOTATION = { link: 2, freeText: 3, popup: 16, widget: 20 }
const OBJECT = { path: 2, image: 3, form: 5 }
const SCRATCH_BYTES = 65_536
/** A scan may carry a page number or a stamp as text. Letters that are drawn as outlines are many paths. */
const SCAN = { mostCharacters: 150, leastShare: 0.25, leastPaths: 50 }
const MOST_RANGES = 50

let loading: Promise<Pdfium> | undefined

export async function readPdf(bytes: Uint8Array): Promise<Reading> {
  loading ??= PDFiumModule({}).then((module) => {
    ;(module as unknown as { _FPDF_InitLibrary(): void })._FPDF_InitLibrary()
    return module as Pdfium
  })
  const file = new PdfFile(await loading, bytes)
  try {
    const pages = Array.from({ length: file.pageCount }, (_, index) => file.page(index))
    const blocks = layOut(pages)
    if (blocks.length === 0) throw onlyPictures()
    // Of several headings in the largest type, as on a cover, the first is no likelier the title than the others.
    const [largest, another] = blocks.filter((block): block is Heading => block.type === 'heading' && block.level === 1)
    if (largest && another) largest.isLabel = true
    const scans = pages.flatMap(({ isScan }, index) => (isScan ? index + 1 : []))
    return { title: file.title, blocks, warning: scans.length > 0 ? unreadPages(scans) : undefined }
  } finally {
    file.close()
  }
}

function unreadPages(pages: number[]): string {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1)
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1)
  const ranges = starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`))
  const more = ranges.length > MOST_RANGES ? ` and others, ${pages.length} in all` : ''
  const where = `${pages.length === 1 ? 'page' : 'pages'} ${ranges.slice(0, MOST_RANGES).join(', ')}${more}`
  return `has a scan or picture that was not read on ${where}. Run text recognition (OCR) on a scan`
}

class PdfFile {
  readonly #pdfium: Pdfium
  /** Room for what PDFium's functions give back, followed by the file. */
  readonly #scratch: number
  readonly #document: number

  constructor(pdfium: Pdfium, bytes: Uint8Array) {
    this.#pdfium = pdfium
    this.#scratch = pdfium.wasmExports.malloc(SCRATCH_BYTES + bytes.length)
    pdfium.HEAPU8.set(bytes, this.#scratch + SCRATCH_BYTES)
    this.#document = pdfium._FPDF_LoadMemDocument(this.#scratch + SCRATCH_BYTES, bytes.length, 0)
    if (this.#document) return
    pdfium.wasmExports.free(this.#scratch)
    throw PASSWORD_ERRORS.includes(pdfium._FPDF_GetLastError()) ? locked() : damaged()
  }

  get pageCount(): number {
    return this.#pdfium._FPDF_GetPageCount(this.#document)
  }

  get title(): string {
    const title = this.#string(this.#pdfium._FPDF_GetMetaText, this.#document, 'Title')
    // Printer drivers and converters fill this in with a file's name or a number.
    return /^(untitled|microsoft |powerpoint presentation|\S*$)|\.\w{3,4}$/i.test(title) ? '' : title
  }

  page(index: number): { lines: Line[]; notes: string[]; isScan: boolean } {
    const pdfium = this.#pdfium
    const page = pdfium._FPDF_LoadPage(this.#document, index)
    if (!page) throw damaged()
    const text = pdfium._FPDFText_LoadPage(page)
    try {
      const glyphs = this.#glyphs(text)
      const isScan = glyphs.length <= SCAN.mostCharacters && this.#isPicture(page, glyphs.length === 0)
      return { lines: linesOf(glyphs), notes: this.#notes(page), isScan }
    } finally {
      pdfium._FPDFText_ClosePage(text)
      pdfium._FPDF_ClosePage(page)
    }
  }

  close(): void {
    this.#pdfium._FPDF_CloseDocument(this.#document)
    this.#pdfium.wasmExports.free(this.#scratch)
  }

  #glyphs(text: number): Glyph[] {
    const pdfium = this.#pdfium
    const scratch = this.#scratch
    let memory = new Float32Array()
    const float = (index: number): number => {
      // A view empties when PDFium's memory grows.
      if (memory.length === 0) memory = new Float32Array(pdfium.HEAPU8.buffer as ArrayBuffer, scratch, 8)
      return memory[index] ?? 0
    }
    const glyphs: Glyph[] = []
    let run = { object: -1, size: 0, baseline: 0, isBold: false, isLevel: true }
    for (let at = 0, count = pdfium._FPDFText_CountChars(text); at < count; at++) {
      const code = pdfium._FPDFText_GetUnicode(text, at)
      if (code === 0 || code > 0x10ffff) continue
      const character = String.fromCodePoint(code)
      if (code !== 2 && (code <= 32 || code === 160)) {
        const last = glyphs.at(-1)
        if (last) last.after = code === 10 || last.after === '\n' ? '\n' : ' '
        continue
      }
      const object = pdfium._FPDFText_GetTextObject(text, at)
      if (object !== run.object) {
        pdfium._FPDFText_GetMatrix(text, at, scratch)
        const size = Math.abs(pdfium._FPDFText_GetFontSize(text, at)) * Math.hypot(float(2), float(3))
        const isLevel = Math.abs(float(1)) < float(0) / 10
        const baseline = float(5)
        const length = pdfium._FPDFText_GetFontInfo(text, at, scratch, 256, 0)
        const font = Buffer.from(pdfium.HEAPU8.buffer, scratch, Math.min(length, 256)).toString('latin1')
        run = { object, size, baseline, isLevel, isBold: /bold|black|heavy|-medi\b|cmbx/i.test(font) }
      }
      pdfium._FPDFText_GetLooseCharBox(text, at, scratch)
      glyphs.push({ character, left: float(0), right: float(2), run, after: '' })
    }
    return glyphs
  }

  /** Whether images cover much of a page, or one without text is full of drawing. */
  #isPicture(page: number, hasNoText: boolean): boolean {
    const pdfium = this.#pdfium
    const scratch = this.#scratch
    let [area, paths] = [0, 0]
    for (let at = 0, count = pdfium._FPDFPage_CountObjects(page); at < count; at++) {
      const object = pdfium._FPDFPage_GetObject(page, at)
      const types = this.#typesIn(object)
      paths += types.filter((type) => type === OBJECT.path).length
      if (!types.includes(OBJECT.image)) continue
      pdfium._FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12)
      const [left = 0, bottom = 0, right = 0, top = 0] = new Float32Array(
        pdfium.HEAPU8.buffer as ArrayBuffer,
        scratch,
        4,
      )
      area += (right - left) * (top - bottom)
    }
    const share = area / (pdfium._FPDF_GetPageWidth(page) * pdfium._FPDF_GetPageHeight(page))
    return share >= SCAN.leastShare || (hasNoText && (area > 0 || paths >= SCAN.leastPaths))
  }

  /** A form is a group of other objects. */
  #typesIn(object: number): number[] {
    const pdfium = this.#pdfium
    const type = pdfium._FPDFPageObj_GetType(object)
    if (type !== OBJECT.form) return [type]
    const length = pdfium._FPDFFormObj_CountObjects(object)
    return Array.from({ length }, (_, at) => this.#typesIn(pdfium._FPDFFormObj_GetObject(object, at))).flat()
  }

  /** Comments, and what was typed into a form. */
  #notes(page: number): string[] {
    const pdfium = this.#pdfium
    return Array.from({ length: pdfium._FPDFPage_GetAnnotCount(page) }, (_, index) => {
      const annotation = pdfium._FPDFPage_GetAnnot(page, index)
      const value = (key: string): string => this.#string(pdfium._FPDFAnnot_GetStringValue, annotation, key)
      const labelled = (label: string, text: string): string => text && (label ? `${label}: ${text}` : text)
      const type = pdfium._FPDFAnnot_GetSubtype(annotation)
      let note = ''
      if (type === ANNOTATION.widget) note = labelled(value('TU') || value('T'), value('V').replace(/^Off$/, ''))
      else if (type === ANNOTATION.freeText) note = value('Contents')
      else if (type !== ANNOTATION.link && type !== ANNOTATION.popup) note = labelled('Comment', value('Contents'))
      pdfium._FPDFPage_CloseAnnot(annotation)
      return note
    }).filter(Boolean)
  }

  #string(get: (owner: number, key: number, to: number, room: number) => number, owner: number, key: string): string {
    const to = this.#scratch + 32
    const room = SCRATCH_BYTES - 32
    this.#pdfium.HEAPU8.set(Buffer.from(`${key}\0`), this.#scratch)
    const length = get(owner, this.#scratch, to, room)
    return length > 2 && length <= room
      ? Buffer.from(this.#pdfium.HEAPU8.buffer, to, length - 2).toString('utf16le')
      : ''
  }
}
