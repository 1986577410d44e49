import { useChat } from '@millrace/protocol/react'

export function Chat({ url, token, tools }) {
  const { turns, notice, approval, input, send } = useChat({ url, token, tools })
  return (
    <form onSubmit={send}>
      {turns.map(({ key, question, answer }) => (
        <p key={key}>
          <b>{question}</b> {answer?.text}
        </p>
      ))}
      <p role="status">{notice}</p>
      {approval && <input type="button" value="Approve" onClick={approval.approve} />}
      {approval && <input type="button" value="Deny" onClick={approval.deny} />}
      <input aria-label="Ask anything" {...input} />
    </form>
  )
}
