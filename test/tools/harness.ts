import { join } from 'node:path'
import { readSettings } from '@millrace/service'
import { onTestFinished } from 'vitest'
import { Documents } from '../../packages/engine/src/knowledge/documents.ts'
import { openDatabase } from '../../packages/engine/src/store/open.ts'
import { createToolbox, readToolSettings } from '../../packages/engine/src/tools/toolbox.ts'
import { makeFolder } from '../support/folders.ts'

export const anyone = { tenant: '', user: 'someone', scopes: [], expiresAt: Number.POSITIVE_INFINITY }

/** Closes a server, a folder or a program when the test ends. */
export function owned(resource) {
  onTestFinished(() => resource.close())
  return resource
}

export function settingsOf(config, env = {}) {
  const folder = owned(makeFolder({ 'config.json': JSON.stringify(config) }))
  return readToolSettings(readSettings({ MILLRACE_CONFIG: join(folder.path, 'config.json'), ...env }))
}

export function recordingLogger() {
  const lines = []
  const record = (fields, msg) => lines.push({ ...fields, msg })
  const logger = { lines, info: record, warn: record, error: record, child: () => logger }
  return logger
}

async function openDocuments(settings, logger) {
  const dataDir = owned(makeFolder()).path
  const database = owned(await openDatabase({ MILLRACE_DATA_DIR: dataDir }))
  return owned(new Documents(settings, { database, dataDir, logger }))
}

/** A ready toolbox, with `call` giving a tool's result together with what it cited and its progress. */
export async function openToolbox(config, env) {
  const logger = recordingLogger()
  const settings = settingsOf(config, env)
  const documents = settings.collections.length > 0 ? await openDocuments(settings, logger) : undefined
  const toolbox = owned(createToolbox(settings, logger, [], documents))
  await toolbox.ready
  const find = (name, caller = anyone) => toolbox.toolsFor(caller).find((tool) => tool.name === name)
  return {
    ...toolbox,
    logs: logger.lines,
    find,
    names: (caller = anyone) => toolbox.toolsFor(caller).map((tool) => tool.name),
    call: (name, input, { caller, signal } = {}) => callTool(find(name, caller), input, signal),
  }
}

export async function callTool(tool, input = {}, signal = new AbortController().signal) {
  const cited = []
  const progress = []
  const context = {
    caller: anyone,
    callId: 'answer.call',
    signal,
    cite: (source) => cited.push(source),
    progress: (update) => progress.push(update),
  }
  return { ...(await tool.call(input, context)), cited, progress }
}
