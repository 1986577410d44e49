import { useChat } from '@ai-sdk/react'
import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
  useAssistantTool,
} from '@assistant-ui/react'
import { AssistantChatTransport, useAISDKRuntime } from '@assistant-ui/react-ai-sdk'
import { lastAssistantMessageIsCompleteWithToolCalls } from 'ai'
import { createElement as h } from 'react'
import { createRoot } from 'react-dom/client'
import { z } from 'zod'

// An assistant-ui page with a tool of its own, which loads its chat by id.

const settings = new URLSearchParams(location.hash.slice(1))
const api = `${settings.get('url')}/v1/ai-sdk/chat`
const headers = { Authorization: `Bearer ${settings.get('token')}` }
const transport = new AssistantChatTransport({ api, headers, prepareSendMessagesRequest: withChatId })

/** assistant-ui would send the id of its own thread, which is new at each load. */
function withChatId({ body, messages, trigger, messageId }) {
  return { body: { ...body, id: 'page', messages, trigger, messageId } }
}

const paint = {
  toolName: 'paint',
  description: 'Paints the page',
  parameters: z.object({ color: z.string() }),
  execute({ color }) {
    window.painted = [...(window.painted ?? []), color]
    return { painted: color }
  },
  render: ({ result }) => h('output', null, result && `Painted ${result.painted}`),
}

const Message = () => h(MessagePrimitive.Root, { role: 'article' }, h(MessagePrimitive.Parts))

function Thread() {
  useAssistantTool(paint)
  return h(
    ThreadPrimitive.Root,
    null,
    h(ThreadPrimitive.Messages, { components: { Message } }),
    h(ComposerPrimitive.Root, null, h(ComposerPrimitive.Input)),
  )
}

function Page({ messages }) {
  const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithToolCalls
  const runtime = useAISDKRuntime(useChat({ id: 'page', messages, resume: true, transport, sendAutomaticallyWhen }))
  transport.setRuntime(runtime)
  return h(AssistantRuntimeProvider, { runtime }, h(Thread))
}

fetch(`${api}/page/messages`, { headers })
  .then((response) => response.json())
  .then((messages) => createRoot(document.querySelector('main')).render(h(Page, { messages })))
