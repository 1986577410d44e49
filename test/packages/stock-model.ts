// A model for the library's example: it calls `stock`, and then says what it was told.
import { startProvider } from '../support/mock-provider.ts'

const provider = await startProvider((reply, { messages }) => {
  const { role, content } = messages.at(-1)
  if (role === 'tool') reply.text(content).finish()
  else reply.calls(['stock', { sku: 'A1' }]).finish('tool_calls')
})
console.log(`${provider.url}/v1`)
