import { z } from 'zod'

export const collectionListSchema = z.object({
  collections: z.array(
    z.object({
      name: z.string(),
      pending: z.int().describe('How many files are not yet wholly indexed'),
      writable: z.boolean().describe('Whether the caller may add and remove documents'),
    }),
  ),
})

export const documentStateSchema = z.object({
  path: z.string(),
  state: z.enum(['indexing', 'ready', 'failed']),
  cause: z.string().optional().describe('Why it failed'),
  warning: z
    .string()
    .optional()
    .describe('What may be missing or wrong in a file that was read, such as a scanned page'),
  size: z.int(),
  addedAt: z.string(),
  title: z.string().optional(),
  passages: z.int().optional().describe('Known once the file has been read, from when keywords find it'),
  embedded: z.int().optional().describe('How many of the passages have a vector, where search is by meaning'),
})

export const documentPageSchema = z.object({
  documents: z.array(documentStateSchema),
  nextCursor: z.string().optional(),
})

export const passageQuerySchema = z.object({
  from: z.coerce.number().int().min(0).max(1e9).default(0).describe('The first passage; they count from 0'),
  limit: z.coerce.number().int().min(1).max(100).default(20),
})

export const passagePageSchema = z.object({
  title: z.string(),
  total: z.int().describe('How many passages the document has'),
  passages: z.array(
    z.object({ passage: z.int(), section: z.string().optional(), page: z.int().optional(), text: z.string() }),
  ),
})

export type CollectionList = z.infer<typeof collectionListSchema>
export type DocumentState = z.infer<typeof documentStateSchema>
export type DocumentPage = z.infer<typeof documentPageSchema>
export type PassageQuery = z.infer<typeof passageQuerySchema>
export type PassagePage = z.infer<typeof passagePageSchema>
