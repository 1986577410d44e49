import { useChat, visibleJson } from '@millrace/protocol/react'

export function Chat({ url, token, tools }) {
  const chat = useChat({ url, token, tools })
  return (
    <form action={chat.send}>
      {chat.turns.map(({ key, question, answer }) => (
        <p key={key}>
          <b>{question}</b> {answer?.text}
        </p>
      ))}
      {chat.approvals.map((call) => (
        <p key={call.callId}>
          Run {call.name} with {visibleJson(call.arguments)}?
          <input type="button" value="Approve" onClick={call.approve} />
          <input type="button" value="Deny" onClick={call.deny} />
        </p>
      ))}
      <p role="alert">{chat.problem}</p>
      <input aria-label="Ask anything" value={chat.draft} onChange={(event) => chat.type(event.target.value)} />
    </form>
  )
}
