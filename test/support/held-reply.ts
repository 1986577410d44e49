/** Asks, and resolves with the open stream and the provider's reply, so that a test can write the answer step by step. */
export async function askAndHold(stack, user, body = 'Hi', headers = undefined) {
  const replies = Promise.withResolvers()
  stack.provider.script = replies.resolve
  const answer = await user.open(body, headers)
  return { answer, reply: await replies.promise }
}

/** A script that gives each reply in turn, and then the last one again. */
export function inTurn(...scripts) {
  let turn = 0
  return (reply, body) => scripts[Math.min(turn++, scripts.length - 1)](reply, body)
}

/** The texts that the provider was last sent, without the system prompt. */
export function lastPrompt({ provider }) {
  return provider.requests
    .at(-1)
    .body.messages.filter(({ role }) => role !== 'system')
    .map(({ content }) => content)
}
