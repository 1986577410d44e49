'use client'

import { computed } from '@preact/signals-core'
import { useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react'
import type { ToolUpdate } from './events.ts'
import type { Answer } from './replies.ts'
import { EmbeddedChat, type EmbeddedChatOptions } from './store/browser/embedded-chat.ts'
import type { ChatStore } from './store/chat-store.ts'
import type { ConnectionStatus } from './store/connection.ts'
import type { Conversation } from './store/conversation.ts'
import { describeFailure } from './store/problems.ts'

export type { LocalTool } from './client/tools.ts'
export { visibleJson } from './text.ts'
export type ChatOptions = EmbeddedChatOptions

export interface ChatTurn {
  key: number
  question: string
  /** Undefined until the server has the question. It grows while it runs. */
  answer: Answer | undefined
}

export interface Approval extends ToolUpdate {
  approve(): void
  deny(): void
}

export interface ChatState {
  turns: ChatTurn[]
  /** The calls that wait for the user's decision. */
  approvals: Approval[]
  draft: string
  busy: boolean
  status: ConnectionStatus | 'connecting' | 'signed_out'
  /** What has failed, in the user's words. */
  problem: string | undefined
  /** For all else, such as files, edits and other chats. */
  store: ChatStore | undefined
}

export interface ChatActions {
  type(text: string): void
  /** Sends `text`. Given anything else, as a form's `action` is, it sends the draft. */
  send(text?: unknown): void
  stop(): void
  newChat(): void
  /** Asks for a token again, after `signed_out`. */
  reconnect(): void
}

const UNCONNECTED: ChatState = {
  turns: [],
  approvals: [],
  draft: '',
  busy: false,
  status: 'connecting',
  problem: undefined,
  store: undefined,
}

/**
 * A chat that outlasts reloads and lost connections. No option needs to be memoised.
 *
 * @example
 * const chat = useChat({ url: 'https://chat.example.com', token: getToken })
 * return chat.turns.map(({ key, question, answer }) => <p key={key}>{question} {answer?.text}</p>)
 */
export function useChat(options: ChatOptions): ChatState & ChatActions {
  const latest = useRef(options)
  useLayoutEffect(() => {
    latest.current = options
  })
  const [{ chat, subscribe, read, actions }] = useState(() => bind(new EmbeddedChat(() => latest.current)))
  const identity = JSON.stringify([options.url, options.assistant, options.owner, options.name])
  const fixedToken = typeof options.token === 'string' ? options.token : undefined
  useEffect(() => {
    void chat.connect()
    return () => chat.close()
  }, [chat, identity, fixedToken])
  return { ...useSyncExternalStore(subscribe, read, () => UNCONNECTED), ...actions }
}

function bind(chat: EmbeddedChat) {
  const state = computed((): ChatState => {
    const [store, problem] = [chat.store.value, chat.problem.value]
    if (store) return stateOf(store)
    return problem ? { ...UNCONNECTED, status: 'signed_out', problem } : UNCONNECTED
  })
  const open = (): Conversation | undefined => chat.store.value?.conversation.value
  const actions: ChatActions = {
    type: (text) => open()?.type(text),
    send: (text) => open()?.send(typeof text === 'string' ? text : undefined),
    stop: () => open()?.stop(),
    newChat: () => void chat.store.value?.open(),
    reconnect: () => void chat.connect(),
  }
  return { chat, actions, subscribe: (onChange: () => void) => state.subscribe(onChange), read: () => state.value }
}

function stateOf(store: ChatStore): ChatState {
  const conversation = store.conversation.value
  const [live, draft] = [conversation.live.value, conversation.draft.value]
  const turns = [
    ...conversation.turns.value.map(({ question, answer }) => ({
      question: question.message,
      answer: answer.answerId === live?.answerId ? live : answer,
    })),
    ...conversation.outgoing.value.map(({ message }) => ({ question: message, answer: undefined })),
  ]
  const approvals = (live?.tools ?? [])
    .filter(({ status }) => status === 'awaiting_approval')
    .map((call): Approval => {
      const decide = (approve: boolean): void =>
        void store.attempt(conversation.decide(live?.answerId ?? '', call.callId, approve))
      return { ...call, approve: () => decide(true), deny: () => decide(false) }
    })
  const failure = turns.at(-1)?.answer?.error
  const problem = draft.problem ?? store.problems.notice.value?.message ?? conversation.loadProblem.value
  return {
    turns: turns.map((turn, key) => ({ key, ...turn })),
    approvals,
    draft: draft.message,
    busy: conversation.busy.value,
    status: store.connection.status.value,
    problem: problem ?? (failure && describeFailure(failure)),
    store,
  }
}
