import { applyBrand, type BrandSettings } from '../brand.ts'
import { home, type SignInState } from './account.ts'
import { restoreFromLink, takeLinkToken, tokenIn } from './link.ts'
import type { OidcSettings } from './oidc.ts'

interface PageSettings extends BrandSettings {
  oidc?: OidcSettings
}

/** Where OIDC is set up, a link's token is dropped: else anyone could sign a colleague in to an account of theirs. */
export async function restoreAccount(): Promise<SignInState> {
  const linkToken = takeLinkToken()
  // A link that is opened in a tab which shows the chat changes the fragment alone.
  addEventListener('hashchange', () => tokenIn(location.hash) && location.reload())
  try {
    const { oidc, ...brand }: PageSettings = await (await fetch(`${home}app/config.json`)).json()
    applyBrand(brand)
    return oidc ? await (await import('./oidc.ts')).restoreFromOidc(oidc) : restoreFromLink(linkToken)
  } catch (error) {
    return { problem: `The chat could not start (${(error as Error).message}). Reload the page to try again.` }
  }
}
