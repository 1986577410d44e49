import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readSettings } from '@millrace/service'
import { onTestFinished } from 'vitest'
import { createCatalog, readModelSettings } from '../../packages/engine/src/model/catalog.ts'
import { makeFolder } from '../support/folders.ts'
import { startProvider } from '../support/mock-provider.ts'
import { dialectStreams } from './dialect-streams.ts'

export const question = { messages: [{ role: 'user', text: 'Hi' }], tools: [] }
export const weatherTool = { name: 'weather', description: 'The weather', parameters: { type: 'object' } }

/** The model settings for these variables and, if given, this config file. */
export function settingsFrom(env, yaml) {
  if (yaml === undefined) return readModelSettings(readSettings(env))
  const folder = makeFolder({ 'millrace.yaml': yaml })
  onTestFinished(folder.close)
  return readModelSettings(readSettings({ ...env, MILLRACE_CONFIG: join(folder.path, 'millrace.yaml') }))
}

export function modelsFrom(env, yaml) {
  const catalog = createCatalog(settingsFrom(env, yaml))
  onTestFinished(() => catalog.close())
  return catalog.models
}

/** A scripted provider, and a model that is set up to call it. Both end with the test. */
export async function startModel(script, env = {}) {
  const provider = await startProvider(script)
  onTestFinished(() => provider.close())
  const [model] = modelsFrom({ ...provider.env, ...env })
  return { provider, model }
}

/** Starts a call. `heard` fills as the call runs, and `ended` gives it with the reply's fields or the `error`. */
export function startCall(model, request = question, signal = new AbortController().signal) {
  const heard = { text: '', reasoning: '', sources: [], usage: undefined }
  const sink = {
    text: (delta) => Object.assign(heard, { text: heard.text + delta }),
    reasoning: (delta) => Object.assign(heard, { reasoning: heard.reasoning + delta }),
    calling: () => {},
    source: (source) => heard.sources.push(source),
    usage: (usage) => Object.assign(heard, { usage }),
  }
  const ended = model.call(request, sink, signal).then(
    (reply) => ({ ...heard, ...reply }),
    (error) => ({ ...heard, error }),
  )
  return { heard, ended }
}

export const hear = (model, request, signal) => startCall(model, request, signal).ended

/** The outcome of one call to a provider that follows `script`. */
export async function outcomeOf(script, env) {
  return hear((await startModel(script, env)).model)
}

const recordingsFolder = process.env.MILLRACE_TEST_RECORDINGS

/** Streams recorded from real providers, each with its expected result. None unless a folder of them is given. */
const recordings = recordingsFolder
  ? JSON.parse(readFileSync(join(recordingsFolder, 'index.json'), 'utf8')).recordings.map((recording) => ({
      ...recording,
      bytes: readFileSync(join(recordingsFolder, recording.file)),
    }))
  : []

export const streams = [...dialectStreams, ...recordings]

/** The finish reason or error code that a recording's expected result stands for. */
export function endingOf({ error, refusal, finishReason }) {
  if (error) return error.code === 'insufficient_quota' ? 'provider_quota' : 'provider_error'
  if (refusal || finishReason === 'content_filter') return 'filtered'
  return ['length', 'incomplete'].includes(finishReason) ? 'length' : 'stop'
}
