import type { Citation } from '@millrace/protocol/client'
import type { ChatStore } from '@millrace/protocol/store'
import type { Signal } from '@preact/signals'
import { createContext } from 'preact'
import { useContext } from 'preact/hooks'

/** All that the components of a chat panel share. */
export interface Chat {
  store: ChatStore
  openSource: Signal<Citation | undefined>
}

export const ChatContext = createContext<Chat | undefined>(undefined)

export function useChat(): Chat {
  return useContext(ChatContext) as Chat
}

export function useStore(): ChatStore {
  return useChat().store
}
