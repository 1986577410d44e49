import type { SignIn } from '@millrace/protocol/client'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { useStore } from './chat-context.ts'
import { useLoading } from './loaded.tsx'

/** A row of the settings for each tool server that acts with the user's own account there. */
export function ToolSignIns({ onFailure }: { onFailure: (error: unknown) => void }): VNode {
  const { client } = useStore()
  const { value, reload } = useLoading((signal) => client.listSignIns({ signal }), [])
  // A sign-in is finished in another tab.
  useEffect(() => {
    addEventListener('focus', reload)
    return () => removeEventListener('focus', reload)
  }, [])

  async function toggle({ server, signedIn }: SignIn): Promise<void> {
    if (signedIn) return client.revokeSignIn(server).then(reload)
    open((await client.beginSignIn(server)).url, '_blank', 'noreferrer')
  }

  return (
    <>
      {value?.signIns.map((signIn) => (
        <div class="setting" key={signIn.server}>
          <span>
            {signIn.server} <span class="quiet">· {signIn.signedIn ? 'connected' : 'not connected'}</span>
          </span>
          <button
            type="button"
            class="button"
            aria-label={`${signIn.signedIn ? 'Disconnect' : 'Connect'} ${signIn.server}`}
            onClick={() => toggle(signIn).catch(onFailure)}
          >
            {signIn.signedIn ? 'Disconnect' : 'Connect'}
          </button>
        </div>
      ))}
    </>
  )
}
