import { createBrowserStore, forgetUnsent } from '@millrace/protocol/store'
import { render } from 'preact'
import { home } from './sign-in/account.ts'
import { restoreAccount } from './sign-in/restore.ts'
import { finishToolSignIns, keepToolSignIn } from './sign-in/tool-sign-in.ts'
import { chatInAddressBar } from './ui/address-bar.ts'
import { App } from './ui/app.tsx'
import { ignoreStrayClicks } from './ui/click-guard.ts'
import { SignedOut } from './ui/signed-out.tsx'

ignoreStrayClicks(document)
keepToolSignIn()
const { account, signIn, problem } = await restoreAccount()

if (account) {
  const store = createBrowserStore({ url: home, token: account.token, owner: account.id, chatId: chatInAddressBar() })
  // Version 0.1.0 kept the chosen model here. Dropping it would send the next chat to another model unasked.
  const chosenModel = localStorage.getItem('millrace.model')
  if (chosenModel) store.drafts.set('', 'model', '', chosenModel)
  localStorage.removeItem('millrace.model')
  const signOut = async (): Promise<void> => {
    store.close()
    render(<main class="signed-out">Signing out…</main>, document.body)
    void forgetUnsent()
    await account.signOut()
  }
  render(<App store={store} account={{ ...account, signOut }} />, document.body)
  finishToolSignIns(store)
  store.problems.signedOut.subscribe((reason) => {
    if (reason) render(<SignedOut signIn={signIn} problem={reason} />, document.body)
  })
} else {
  // A sign-in that has only run out still has its account, so its owner's drafts wait for them.
  if (!problem) void forgetUnsent()
  render(<SignedOut signIn={signIn} problem={problem} />, document.body)
}
