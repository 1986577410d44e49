import { AbstractChat, DefaultChatTransport, lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai'
import { expect } from 'vitest'

export const PATH = '/v1/ai-sdk/chat'

/** What `useChat` wraps, with plain state in place of React's. */
class Chat extends AbstractChat {
  constructor({ messages = [], ...options }) {
    const state = {
      status: 'ready',
      messages,
      pushMessage: (message) => state.messages.push(structuredClone(message)),
      popMessage: () => state.messages.pop(),
      replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
      snapshot: structuredClone.bind(globalThis),
    }
    super({ state, sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses, ...options })
  }

  get texts() {
    return this.lastMessage.parts.filter(({ type }) => type === 'text').map(({ text }) => text)
  }

  get tools() {
    return this.lastMessage.parts.filter(({ type }) => type === 'dynamic-tool')
  }

  async finished() {
    await expect.poll(() => this.status === 'ready' && this.lastMessage.metadata?.reason).toBeTruthy()
  }
}

export const message = (id, text, role = 'user') => ({ id, role, parts: [{ type: 'text', text }] })

/** Ways to reach one chat of the shop's user. */
export function chatIn(shop) {
  const open = ({ token = shop.user.token, body, ...options } = {}) => {
    const headers = { authorization: `Bearer ${token}` }
    const transport = new DefaultChatTransport({ api: shop.stack.url + PATH, headers, body })
    return new Chat({ id: 'a chat/1', transport, ...options })
  }
  const post = async (body) => (await shop.user.fetch('POST', PATH, { id: 'a chat/1', ...body })).text()
  const history = () => shop.user.get(`${PATH}/a%20chat%2F1/messages`)
  return { open, post, history }
}
