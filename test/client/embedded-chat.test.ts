import { EmbeddedChat } from '@millrace/protocol/store'
import { expect, test } from 'vitest'

test.each(['an-opaque-session-token', `e30.${btoa('{"iss":"https://issuer.example"}')}.signature`])(
  'with no owner, the chat does not open for a token that names nobody: %s',
  async (token) => {
    const chat = new EmbeddedChat(() => ({ url: 'http://127.0.0.1', token }))
    await chat.connect()

    expect(chat.store.value).toBeUndefined()
    expect(chat.problem.value).toMatch(/no owner/)
  },
)
