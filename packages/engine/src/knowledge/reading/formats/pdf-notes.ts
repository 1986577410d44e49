import type { Area, Field } from './pdf-fields.ts'
import type { Pdfium, Scratch } from './pdfium.ts'

const ANNOTATION = { link: 2, freeText: 3, popup: 16, widget: 20 }
const HIDDEN_FLAG = 2
const FIELD = { unlisted: -1, tickBox: 2, radioButton: 3 }
/** What editors call a field that its author did not name, such as `Text12` or `form1[0].Page1[0].f1_02[0]`. */
const MADE_UP_NAME =
  /^(.*\]\.)?(text|check|radio|combo|list|option|button|box|field|group|drop|down|undefined|untitled|fill|toggle|[a-z](?![a-z])|[\d _.[\]-])*$/i
const FORM_SETTINGS_BYTES = 256

/** A PDF's comments, and what was filled into its form. */
export class PdfNotes {
  readonly #pdfium: Pdfium
  readonly #scratch: Scratch
  readonly #document: number
  /** Opened at the first field, since most files have none. */
  #form: { handle: number; settings: number } | undefined

  constructor(pdfium: Pdfium, scratch: Scratch, document: number) {
    this.#pdfium = pdfium
    this.#scratch = scratch
    this.#document = document
  }

  /** `area` gives the place whose corners are in the scratch. */
  of(page: number, area: () => Area): { notes: string[]; fields: Field[] } {
    const pdfium = this.#pdfium
    const notes: string[] = []
    // Each button of a group gives the choice of the whole group.
    const named = new Set<string>()
    const fields: Field[] = []
    for (let index = 0, count = pdfium._FPDFPage_GetAnnotCount(page); index < count; index++) {
      const annotation = pdfium._FPDFPage_GetAnnot(page, index)
      const type = pdfium._FPDFAnnot_GetSubtype(annotation)
      const isShown = !(pdfium._FPDFAnnot_GetFlags(annotation) & HIDDEN_FLAG)
      if (isShown && type === ANNOTATION.widget) {
        const { name, value, tick } = this.#field(annotation)
        if (!MADE_UP_NAME.test(name)) named.add(labelled(name, value))
        pdfium._FPDFAnnot_GetRect(annotation, this.#scratch.address)
        if (tick || value) fields.push({ ...area(), text: tick ?? value, isTick: tick !== undefined })
      } else if (isShown && type !== ANNOTATION.link && type !== ANNOTATION.popup)
        notes.push(labelled(type === ANNOTATION.freeText ? '' : 'Comment', this.#entry(annotation, 'Contents')))
      pdfium._FPDFPage_CloseAnnot(annotation)
    }
    return { notes: [...notes, ...named].filter(Boolean), fields }
  }

  close(): void {
    if (!this.#form) return
    this.#pdfium._FPDFDOC_ExitFormFillEnvironment(this.#form.handle)
    this.#pdfium.wasmExports.free(this.#form.settings)
  }

  /** A field's name and value may be kept apart from the box that shows it. A box that the form does not list has its own. */
  #field(widget: number): { name: string; value: string; tick: string | undefined } {
    const pdfium = this.#pdfium
    const form = this.#openForm()
    const text = (get: Pdfium['_FPDFAnnot_GetFormFieldName'], key: string): string =>
      this.#scratch.string(get, form, widget) || this.#entry(widget, key)
    const name =
      text(pdfium._FPDFAnnot_GetFormFieldAlternateName, 'TU') || text(pdfium._FPDFAnnot_GetFormFieldName, 'T')
    const chosen: string[] = []
    for (let at = 0, count = pdfium._FPDFAnnot_GetOptionCount(form, widget); at < count; at++) {
      if (pdfium._FPDFAnnot_IsOptionSelected(form, widget, at))
        chosen.push(this.#scratch.string(pdfium._FPDFAnnot_GetOptionLabel, form, widget, at))
    }
    const value = chosen.join(', ') || text(pdfium._FPDFAnnot_GetFormFieldValue, 'V')
    const type = pdfium._FPDFAnnot_GetFormFieldType(form, widget)
    const state = this.#entry(widget, 'AS')
    const isTick = type === FIELD.unlisted ? state !== '' : type === FIELD.tickBox || type === FIELD.radioButton
    if (!isTick) return { name, value, tick: undefined }
    const isTicked = (state || value || 'Off') !== 'Off'
    return { name, value: value.replace(/^Off$/, ''), tick: isTicked ? '☒' : '☐' }
  }

  #entry(annotation: number, key: string): string {
    return this.#scratch.entry(this.#pdfium._FPDFAnnot_GetStringValue, annotation, key)
  }

  #openForm(): number {
    if (this.#form) return this.#form.handle
    const pdfium = this.#pdfium
    const settings = pdfium.wasmExports.malloc(FORM_SETTINGS_BYTES)
    // The settings are their version, 2, and no callbacks.
    pdfium.HEAPU8.fill(0, settings, settings + FORM_SETTINGS_BYTES)[settings] = 2
    this.#form = { settings, handle: pdfium._FPDFDOC_InitFormFillEnvironment(this.#document, settings) }
    return this.#form.handle
  }
}

function labelled(label: string, text: string): string {
  return text && (label ? `${label}: ${text}` : text)
}
