import { render } from 'preact'
import { restoreAccount } from './sign-in/restore.ts'
import { Chat } from './state/chat.ts'
import { restoreDraft } from './state/preferences.ts'
import { App } from './ui/app.tsx'
import { SignedOut } from './ui/signed-out.tsx'

const { account, signIn, problem } = await restoreAccount()

if (account) {
  restoreDraft(account.id)
  const chat = new Chat(account, (reason) => {
    render(<SignedOut signIn={signIn} problem={reason} />, document.body)
  })
  render(<App chat={chat} />, document.body)
} else {
  render(<SignedOut signIn={signIn} problem={problem} />, document.body)
}
