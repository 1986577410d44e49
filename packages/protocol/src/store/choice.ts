import type { AssistantList } from '../replies.ts'

export type Assistant = AssistantList['assistants'][number]

export const CHOICES = ['assistant', 'model'] as const

/** Who answers a chat, by name. */
export interface Choice {
  assistant?: string | undefined
  model?: string | undefined
}

/**
 * Fills in what a chat has not chosen, as the server would. An assistant or a model that is no longer offered is kept,
 * so that nothing goes to another unasked.
 */
export function completeChoice(assistants: Assistant[], chosen: Choice): Choice {
  const withModel = assistants.find(({ models }) => chosen.model && models.includes(chosen.model))
  const assistant = chosen.assistant ?? (withModel ?? assistants[0])?.name
  const models = assistants.find(({ name }) => name === assistant)?.models
  const keepsModel = chosen.model && (!withModel || !models || models.includes(chosen.model))
  return { assistant, model: keepsModel ? chosen.model : models?.[0] }
}
