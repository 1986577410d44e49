import { cut } from '@millrace/protocol'
import type { Database } from '../store/database.ts'
import { purgeIfRemoved, readPassages, saveVectors } from '../store/document-content.ts'
import { claimForEmbedding, finishEmbedding } from '../store/documents.ts'
import { quantize } from './index/vectors.ts'
import { type Embeddings, passageInContext, ServiceError } from './providers.ts'

const DOCUMENTS_AT_ONCE = 64
/** Kept low, since on a small server a search's embedding request queues behind each batch. */
const TEXTS_AT_ONCE = 16
/** Documents are marked as embedded once they have this many passages between them. */
const PASSAGES_A_STEP = 256
/** How servers refuse a text or a batch that is too long for them. */
const REFUSALS = [400, 413, 422, 500]
const SHORTEST_TEXT = 50
const PROBE = 'Millrace'

/** Gives vectors to some of a collection's documents that lack them. False if there are none for this instance to take. */
export async function embedNext(
  database: Database,
  embeddings: Embeddings,
  key: string,
  signal: AbortSignal,
): Promise<boolean> {
  const { sql } = database
  const model = embeddings.name
  const claimed = await claimForEmbedding(database, key, model, DOCUMENTS_AT_ONCE)
  let passages = 0
  // The rest stay claimed for the next step, which may be another collection's turn first.
  const documents = claimed.filter((document) => {
    passages += document.passages
    return passages - document.passages < PASSAGES_A_STEP
  })
  if (documents.length === 0) return false
  const titles = new Map(documents.map(({ id, title }) => [id, title]))
  for await (const batch of readPassages(sql, documents, model)) {
    const lacking = batch.filter(({ vector }) => !vector)
    for (let start = 0; start < lacking.length; start += TEXTS_AT_ONCE) {
      const some = lacking.slice(start, start + TEXTS_AT_ONCE)
      const texts = some.map((passage) =>
        passageInContext({ ...passage, title: titles.get(passage.document_id) ?? '' }),
      )
      const vectors = await embedWhatFits(embeddings, texts, signal)
      const rows = some.map(({ document_id, ordinal }, index) => {
        return { document_id, ordinal, model, vector: Buffer.from(quantize(vectors[index] ?? []).buffer) }
      })
      await saveVectors(sql, rows)
    }
  }
  await finishEmbedding(database, key, [...titles.keys()], model)
  await purgeIfRemoved(sql, [...titles.keys()])
  return true
}

/** A batch that is refused is halved, and then a text, so that no one passage can hold up the rest. */
async function embedWhatFits(embeddings: Embeddings, texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
  try {
    return await embeddings.ofPassages(texts, signal)
  } catch (error) {
    if (!(error instanceof ServiceError && REFUSALS.includes(error.status ?? 0))) throw error
  }
  // This throws if the provider refuses everything.
  const [probe] = await embeddings.ofPassages([PROBE], signal)
  const [text = '', second] = texts
  if (second === undefined) {
    if (text.length < SHORTEST_TEXT) return [new Float32Array(probe?.length ?? 0)]
    return embedWhatFits(embeddings, [cut(text, text.length >> 1)], signal)
  }
  const half = texts.length >> 1
  const first = await embedWhatFits(embeddings, texts.slice(0, half), signal)
  return [...first, ...(await embedWhatFits(embeddings, texts.slice(half), signal))]
}
