import type { Caller } from '@millrace/service'
import { mayUse } from '../access.ts'
import { ChatError } from '../errors.ts'
import type { NamedModel } from '../model/model.ts'
import type { Settings } from '../settings.ts'
import { type Assistant, DEFAULT_ASSISTANT } from './settings.ts'

/** An assistant as one caller may use it. */
export interface AssistantOffer {
  assistant: Assistant
  /** False for the one that serves where none is configured. */
  isConfigured: boolean
  /** The default comes first. */
  models: NamedModel[]
}

/** The names that a question gives, or that its session has kept. */
export interface Names {
  assistant?: string | null | undefined
  model?: string | null | undefined
}

/** Stands in for an assistant that was removed while its answer ran. It has no models, tools or documents. */
const REMOVED: Assistant = { ...DEFAULT_ASSISTANT, name: '', models: [], tools: [], documents: [] }

/** The assistant of an answer. With no name, the answer was asked for where none was configured. */
export function assistantOf({ assistants }: Settings, name: string | undefined): Assistant {
  return name === undefined ? DEFAULT_ASSISTANT : (assistants.find((one) => one.name === name) ?? REMOVED)
}

/** The default comes first. A configured assistant with no model for this caller is not offered. */
export function assistantsFor({ assistants, models }: Settings, caller: Caller): AssistantOffer[] {
  const allowed = models.filter((model) => mayUse(caller, model))
  return assistants
    .filter((assistant) => mayUse(caller, assistant))
    .map((assistant) => ({
      assistant,
      isConfigured: assistant !== DEFAULT_ASSISTANT,
      models: assistant.models?.flatMap((name) => allowed.filter((model) => model.name === name)) ?? allowed,
    }))
    .filter((offer) => offer.models.length > 0 || !offer.isConfigured)
}

/**
 * Who answers a question: what it names, or else what its session has kept, or else the defaults. `model` may be an
 * assistant's name, for protocols that have no other field.
 *
 *     choose(settings, caller, { model: 'hr' }, session) // { assistant: 'hr', model: <the first of its models> }
 */
export function choose(
  settings: Settings,
  caller: Caller,
  asked: Names,
  kept: Names = {},
): { assistant: string | undefined; model: NamedModel } {
  const offers = assistantsFor(settings, caller)
  const configured = offers.filter((offer) => offer.isConfigured).map((offer) => offer.assistant.name)
  const isAssistant = configured.includes(asked.model ?? '') && (asked.assistant ?? asked.model) === asked.model
  const modelName = isAssistant ? undefined : asked.model
  const keptName = settings.assistants[0] === DEFAULT_ASSISTANT ? undefined : kept.assistant
  const name = (isAssistant ? asked.model : asked.assistant) ?? keptName

  const offer = name
    ? offers.find(({ assistant }) => assistant.name === name)
    : (offers.find(({ models }) => models.some((model) => model.name === modelName)) ?? offers[0])
  if (!offer) {
    // No other assistant takes a session over unasked, since it may send the conversation to another provider.
    const lead = name && name === keptName ? "This session's assistant is no longer offered. " : ''
    const offered = offers.map(({ assistant }) => assistant.name).join(', ')
    throw new ChatError(
      'unknown_assistant',
      offered ? `${lead}assistant must be one of those offered: ${offered}` : 'No assistant is offered to you.',
    )
  }

  const { assistant, isConfigured, models } = offer
  const named = (wanted: Names['model']): NamedModel | undefined => models.find((model) => model.name === wanted)
  const model = modelName ? named(modelName) : (named(kept.model) ?? models[0])
  if (model) return { assistant: isConfigured ? assistant.name : undefined, model }
  const offered = [...models.map((one) => one.name), ...(asked.assistant ? [] : configured)]
  throw new ChatError('unknown_model', `model must be one of those offered: ${offered.join(', ')}`)
}
