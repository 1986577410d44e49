import { extname } from 'node:path'

const EXTENSIONS = {
  markdown: 'md markdown mdx',
  html: 'html htm xhtml',
  csv: 'csv tsv',
  text: 'txt text rst adoc',
  pdf: 'pdf',
  office: 'docx docm dotx xlsx xlsm xltx pptx pptm ppsx potx odt ott ods ots odp otp odg',
  old: 'doc xls xlsb ppt pps rtf',
}

export type NamedFormat = keyof typeof EXTENSIONS

const FORMATS = new Map<string, NamedFormat>(
  Object.entries(EXTENSIONS).flatMap(([format, extensions]) =>
    extensions.split(' ').map((extension) => [`.${extension}`, format as NamedFormat] as const),
  ),
)

export function formatOfName(name: string): NamedFormat | undefined {
  return FORMATS.get(extname(name).toLowerCase())
}

/** Whether a folder's file is worth reading. Old formats count, so that their failure is reported. */
export function isDocumentName(name: string): boolean {
  // Office keeps a lock file named `~$…` beside each open document.
  return formatOfName(name) !== undefined && !/(^|[/\\])~\$[^/\\]*$/.test(name)
}
