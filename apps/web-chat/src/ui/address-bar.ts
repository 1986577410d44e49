import type { ChatStore } from '@millrace/protocol/store'
import { effect, type Signal } from '@preact/signals'
import { useLayoutEffect } from 'preact/hooks'
import { brand } from '../brand.ts'

export function chatHref(chatId = ''): string {
  return `#/${chatId}`
}

export function chatInAddressBar(): string {
  return /^#\/([\w-]+)$/.exec(location.hash)?.[1] ?? ''
}

/** Keeps the address and the tab's title in step with the open chat. */
export function useAddressBar(store: ChatStore): void {
  useLayoutEffect(() => {
    const open = (): unknown => store.open(chatInAddressBar())
    addEventListener('hashchange', open)
    // At once, not at the next frame: a reload in between must find the chat.
    const stopAddress = effect(() => {
      const chatId = store.conversation.value.id.value
      if (chatId !== chatInAddressBar()) history.replaceState(null, '', chatHref(chatId))
    })
    const stopTitle = effect(() => {
      document.title = store.conversation.value.session.value?.title ?? brand.value.name
    })
    return () => {
      removeEventListener('hashchange', open)
      stopAddress()
      stopTitle()
      document.title = brand.value.name
    }
  }, [store])
}

/** Gives an open panel an entry in the history, so that Back closes it and stays in the chat. */
export function useBackCloses(panel: Signal<unknown>): void {
  const isOpen = panel.value !== undefined
  useLayoutEffect(() => {
    if (!isOpen) return
    const close = (): void => {
      panel.value = undefined
    }
    history.pushState('panel', '')
    addEventListener('popstate', close)
    return () => {
      removeEventListener('popstate', close)
      if (history.state === 'panel') history.back()
    }
  }, [isOpen])
}
