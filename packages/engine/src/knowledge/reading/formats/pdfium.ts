import { PDFiumModule } from '@hyzyla/pdfium'

/** PDFium's C functions, of which the package declares only some. All take and give numbers. */
export type Pdfium = Awaited<ReturnType<typeof PDFiumModule>> & Record<CFunction, (...parameters: number[]) => number>
type CFunction =
  | `_FPDFText_Get${'Unicode' | 'LooseCharBox' | 'FontInfo' | 'FontSize' | 'Matrix' | 'TextObject'}`
  | `_FPDFPage_${'GetAnnotCount' | 'GetAnnot' | 'CloseAnnot' | 'CountObjects' | 'GetObject' | 'GetRotation' | 'SetRotation'}`
  | '_FPDFTextObj_GetFont'
  | '_FPDFFont_GetGlyphWidth'
  | `_FPDFPageObj_Get${'Type' | 'Bounds'}`
  | `_FPDFFormObj_${'CountObjects' | 'GetObject'}`
  | `_FPDFAnnot_${'GetSubtype' | 'GetStringValue' | 'GetFlags' | 'GetOptionCount' | 'GetOptionLabel' | 'IsOptionSelected' | 'GetRect'}`
  | `_FPDFAnnot_GetFormField${'Name' | 'AlternateName' | 'Value' | 'Type'}`

export const SCRATCH_BYTES = 65_536
const KEY_BYTES = 32

let loading: Promise<Pdfium> | undefined

export function loadPdfium(): Promise<Pdfium> {
  loading ??= PDFiumModule({}).then((module) => {
    ;(module as unknown as { _FPDF_InitLibrary(): void })._FPDF_InitLibrary()
    return module as Pdfium
  })
  return loading
}

/** The room in PDFium's memory where its functions put what they give back. */
export class Scratch {
  readonly address: number
  readonly #pdfium: Pdfium
  #floats = new Float32Array()

  constructor(pdfium: Pdfium, address: number) {
    this.#pdfium = pdfium
    this.address = address
  }

  float(index: number): number {
    // A view empties when PDFium's memory grows.
    if (this.#floats.length === 0)
      this.#floats = new Float32Array(this.#pdfium.HEAPU8.buffer as ArrayBuffer, this.address, 8)
    return this.#floats[index] ?? 0
  }

  /** The text that a function writes when it is called with these parameters, a place and that place's size. */
  string(get: (...parameters: number[]) => number, ...parameters: number[]): string {
    const [to, room] = [this.address + KEY_BYTES, SCRATCH_BYTES - KEY_BYTES]
    const length = get(...parameters, to, room)
    if (length <= 2 || length > room) return ''
    return Buffer.from(this.#pdfium.HEAPU8.buffer, to, length - 2).toString('utf16le')
  }

  /** The text that a dictionary holds under a key. */
  entry(get: (...parameters: number[]) => number, owner: number, key: string): string {
    this.#pdfium.HEAPU8.set(Buffer.from(`${key}\0`), this.address)
    return this.string(get, owner, this.address)
  }
}
