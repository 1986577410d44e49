'use client'

import { computed } from '@preact/signals-core'
import { useEffect, useInsertionEffect, useRef, useState, useSyncExternalStore } from 'react'
import type { ToolUpdate } from './events.ts'
import type { Answer } from './replies.ts'
import { EmbeddedChat, type EmbeddedChatOptions } from './store/browser/embedded-chat.ts'
import type { ChatStore } from './store/chat-store.ts'
import { type ConnectionStatus, describeConnection } from './store/connection.ts'
import type { Conversation } from './store/conversation.ts'
import { describeFailure } from './store/problems.ts'
import { visibleJson } from './text.ts'
import { describeWaiting } from './waiting.ts'

export type { LocalTool } from './client/tools.ts'
export { visibleJson }
export type ChatOptions = EmbeddedChatOptions

export interface ChatTurn {
  key: number
  question: string
  /** Undefined until the server has the question. It grows while it runs. */
  answer: Answer | undefined
}

/** As a click's handler, neither takes the second click of a double click, which would decide the next call unseen. */
export interface Approval extends ToolUpdate {
  approve(click?: { detail: number }): void
  deny(click?: { detail: number }): void
}

export interface ChatState {
  turns: ChatTurn[]
  /** The call that waits for the user's decision. Several come one after another. */
  approval: Approval | undefined
  /** All that the user should be told now: a failure, the state of the connection, a slow model, and what `approval` asks. */
  notice: string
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
  /** Sends `text`. With none, or as a form's `onSubmit`, it sends the draft. */
  send(text?: string | { preventDefault(): void }): void
  stop(): void
  newChat(): void
  /** Asks for a token again, after `signed_out`. */
  reconnect(): void
}

/** The props of the question box. */
export interface ChatInput {
  value: string
  onChange(event: { target: { value: string } }): void
}

const UNCONNECTED: ChatState = {
  turns: [],
  approval: undefined,
  notice: '',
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
export function useChat(options: ChatOptions): ChatState & ChatActions & { input: ChatInput } {
  const latest = useRef(options)
  // Unlike a layout effect, this draws no warning from React 18 on a server.
  useInsertionEffect(() => {
    latest.current = options
  })
  const [{ chat, subscribe, read, actions }] = useState(() => bind(new EmbeddedChat(() => latest.current)))
  const identity = JSON.stringify([options.url, options.assistant, options.owner, options.name])
  const fixedToken = typeof options.token === 'string' ? options.token : undefined
  useEffect(() => {
    void chat.connect()
    return () => chat.close()
  }, [chat, identity])
  const lastToken = useRef(fixedToken)
  useEffect(() => {
    if (fixedToken !== lastToken.current && !chat.goesOnWith(fixedToken)) void chat.connect()
    lastToken.current = fixedToken
  }, [chat, fixedToken])
  const state = useSyncExternalStore(subscribe, read, () => UNCONNECTED)
  return { ...state, ...actions, input: { value: state.draft, onChange: ({ target }) => actions.type(target.value) } }
}

function bind(chat: EmbeddedChat) {
  const state = computed((): ChatState => {
    const [store, problem] = [chat.store.value, chat.problem.value]
    if (store) return stateOf(store)
    return problem ? { ...UNCONNECTED, status: 'signed_out', problem, notice: problem } : UNCONNECTED
  })
  const open = (): Conversation | undefined => chat.store.value?.conversation.value
  const actions: ChatActions = {
    type: (text) => open()?.type(text),
    send(text) {
      if (typeof text === 'object') text.preventDefault()
      open()?.send(typeof text === 'string' ? text : undefined)
    },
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
  const failure = turns.at(-1)?.answer?.error
  const problem =
    draft.problem ??
    store.problems.notice.value?.message ??
    conversation.loadProblem.value ??
    (failure && describeFailure(failure))
  const status = store.connection.status.value
  const approval = live && approvalIn(store, live)
  const notices = [
    problem,
    describeConnection(status),
    live?.waiting && describeWaiting(live.waiting),
    approval && `Allow ${approval.name} to run with ${visibleJson(approval.arguments ?? {})}?`,
  ]
  return {
    turns: turns.map((turn, key) => ({ key, ...turn })),
    approval,
    notice: notices.filter(Boolean).join(' '),
    draft: draft.message,
    busy: conversation.busy.value,
    status,
    problem,
    store,
  }
}

function approvalIn(store: ChatStore, { answerId, tools }: Answer): Approval | undefined {
  const call = tools.find(({ status }) => status === 'awaiting_approval')
  if (!call) return undefined
  const decide = (approve: boolean) => (click?: { detail: number }) => {
    if (click && click.detail > 1) return
    void store.attempt(store.conversation.value.decide(answerId, call.callId, approve))
  }
  return { ...call, approve: decide(true), deny: decide(false) }
}
