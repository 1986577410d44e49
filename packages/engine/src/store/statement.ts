/** SQL that both databases take as it is written, with a `?` for each value. Both take `undefined` for null. */
export class Statement<Row = unknown> {
  /** Only carries the type of the rows. */
  declare readonly row?: Row
  readonly text: string
  readonly values: unknown[]

  constructor(text: string, values: unknown[]) {
    this.text = text
    this.values = values
  }
}

/**
 * For the statements that every question runs, which Kysely would take longer to build than SQLite to run. A value that
 * is itself a statement becomes part of the text.
 *
 *     statement<{ title: string }>`select title from sessions where id = ${sessionId}`
 */
export function statement<Row = unknown>(strings: TemplateStringsArray, ...parts: unknown[]): Statement<Row> {
  let form = forms.get(strings)
  if (!form) {
    form = { text: strings[0] as string, longer: new Map(), plain: strings.join('?') }
    forms.set(strings, form)
  }
  if (!parts.some(isStatement)) return new Statement(form.plain, parts)
  let longest: Form = form
  const values: unknown[] = []
  for (const [index, part] of parts.entries()) {
    if (isStatement(part)) values.push(...part.values)
    else values.push(part)
    longest = extend(longest, isStatement(part) ? part.text : '?', strings[index + 1] as string)
  }
  return new Statement(longest.text, values)
}

function isStatement(part: unknown): part is Statement {
  return part instanceof Statement
}

/** A template's text up to one of its parts. Each text is built once, so that finding it among the prepared is cheap. */
interface Form {
  text: string
  longer: Map<string, Form>
}

/** `plain` is a template's whole text where no part is a statement. */
const forms = new WeakMap<TemplateStringsArray, Form & { plain: string }>()

function extend({ text, longer }: Form, part: string, after: string): Form {
  let form = longer.get(part)
  if (!form) {
    form = { text: text + part + after, longer: new Map() }
    longer.set(part, form)
  }
  return form
}

export type Reads = Record<string, Statement | undefined>

/** The first row that each statement found. */
export type FirstRows<Given extends Reads> = {
  [Name in keyof Given]?: NonNullable<Given[Name]>['row']
}

/** Changes that are made together or not at all. No statement may rely on seeing the effect of another. */
export interface Write {
  /** Each must change a row. One that does not shows that the store is no longer as it was read. */
  guards?: Statement[]
  changes: (Statement | undefined)[]
}
