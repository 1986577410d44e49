import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { brand } from '../brand.ts'
import type { SignInState } from '../sign-in/account.ts'
import { Logo } from './logo.tsx'

export function SignedOut({ signIn, problem }: SignInState): VNode {
  const [failure, setFailure] = useState('')
  const fail = ({ message }: Error): void => setFailure(`The sign-in service could not be reached (${message}).`)
  return (
    <main class="signed-out">
      <Logo height={56} />
      <h1>Sign in to {brand.value.name}</h1>
      {(failure || problem) && (
        <p class="problem" role="alert">
          {failure || problem}
        </p>
      )}
      {signIn ? (
        <button type="button" class="button primary" onClick={() => signIn().catch(fail)}>
          Sign in
        </button>
      ) : (
        <>
          <p>
            Open the link that <code>scripts/start</code> or <code>millrace start</code> printed. It ends in{' '}
            <code>#token=…</code>
          </p>
          <p class="quiet">
            To let people sign in with your identity provider, set <code>MILLRACE_WEB_CLIENT_ID</code> on the server.
          </p>
        </>
      )}
    </main>
  )
}
