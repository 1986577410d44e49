import { z } from 'zod'
import type { ToolSpec } from '../model/model.ts'
import type { Tool, ToolResult } from '../tools/tool.ts'
import { isImage, type StoredFile, storedTextFile } from './attachments.ts'
import { FileIndex } from './file-index.ts'
import type { Run } from './run.ts'

const RESULT_TOKENS = 3000

/** Offered only while a prompt lacks some or all of an attachment. */
export const FILE_TOOL: ToolSpec = {
  name: 'search_attachments',
  description:
    'Searches or reads the attached files of this conversation that are not shown whole. Give a query, a page or a passage.',
  parameters: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'Keywords to search for' },
      file: { type: 'string', description: 'The name of one file; absent means all' },
      page: { type: 'integer', description: 'Read on from this page' },
      passage: { type: 'integer', description: 'Read on from this passage' },
    },
  },
}

const place = z.coerce.number().int().min(0).nullish()
const inputSchema = z.object({ query: z.string().nullish(), file: z.string().nullish(), page: place, passage: place })

/** It reads only the files of the run's own conversation. */
export function fileTool(run: Run): Tool {
  return {
    ...FILE_TOOL,
    needsApproval: false,
    changesNothing: true,
    call: (input) =>
      lookUp(run, input).catch((error) => {
        run.shared.logger.warn({ err: error, answerId: run.ids.answerId }, 'an attachment could not be searched')
        return { ok: false, text: 'The attachments cannot be read at the moment.' }
      }),
  }
}

async function lookUp({ store, ids, spec }: Run, input: unknown): Promise<ToolResult> {
  const parsed = inputSchema.safeParse(input)
  if (!parsed.success) return { ok: false, text: z.prettifyError(parsed.error) }
  const { query, file: name, page, passage } = parsed.data
  const stored = (await store.listAttached(ids.questionId)).flatMap(({ questionId, attachments }) =>
    (JSON.parse(attachments) as StoredFile[]).flatMap((file, at) =>
      isImage(file)
        ? []
        : { name: file.name, open: () => FileIndex.of(storedTextFile(store, questionId, at, file), store.fileIndexes) },
    ),
  )
  const brought = (spec.broughtFiles?.searched ?? []).map(({ id, name }) => ({
    name,
    open: () => store.fileIndexes.get(id, ids.questionId),
  }))
  const all = [...brought, ...stored]
  const files = name ? all.filter((file) => file.name === name) : all
  if (files.length === 0)
    return { ok: false, text: `There is no such file. The files are: ${JSON.stringify(all.map((file) => file.name))}` }

  const found: { file: { name: string }; index: FileIndex; wanted: number[] }[] = []
  const lost: string[] = []
  for (const file of files) {
    const index = await file.open()
    if (!index) {
      lost.push(`${JSON.stringify(file.name)} cannot be searched until the next question.`)
      continue
    }
    const start = page ? index.passages.findIndex((one) => (one.page ?? 0) >= page) : (passage || 1) - 1
    const wanted = query?.trim() && !page && !passage ? index.search(query) : start < 0 ? [] : index.from(start)
    if (wanted.length > 0) found.push({ file, index, wanted })
  }
  const texts = found.map(
    ({ file, index, wanted }) =>
      `From ${JSON.stringify(file.name)}, which has ${index.passages.length} passages:\n\n${index.show(wanted, RESULT_TOKENS / found.length)}`,
  )
  return { ok: true, text: [...texts, ...lost].join('\n\n') || 'Nothing was found.' }
}
