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

/** File servers keep deleted files and old copies in most of these, outside the rules of the folders that they came from. */
const SYSTEM_FOLDER =
  /^(node_modules|\$recycle\.bin|[#@]recycle|[#~]snapshot|@recently-snapshot|@eadir|dfsrprivate|system volume information|lost\+found)$/i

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
  return formatOfName(name) !== undefined
}

/** Whether a folder's entry is passed over. `~$` starts the lock files that Office leaves beside an open document. */
export function isHidden(name: string): boolean {
  return name.startsWith('.') || name.startsWith('~$') || SYSTEM_FOLDER.test(name)
}
