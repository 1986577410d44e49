import { describe } from 'vitest'
import { testChats } from './store/chats.ts'
import { testConnection } from './store/connection.ts'
import { testOutbox } from './store/outbox.ts'
import { useStack } from './store/page.ts'
import { testWindows } from './store/windows.ts'

// The subjects share one stack, so that it starts only once.
describe('the chat store', () => {
  useStack()
  testOutbox()
  testWindows()
  testChats()
  testConnection()
})
