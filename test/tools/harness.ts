import { join } from 'node:path'
import { readSettings } from '@millrace/service'
import { onTestFinished } from 'vitest'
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

/** A ready toolbox, with `call` giving a tool's result together with what it cited and its progress. */
export async function openToolbox(config, env) {
  const logger = recordingLogger()
  const toolbox = owned(createToolbox(settingsOf(config, env), logger))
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
