import { signal } from '@preact/signals'
import ownLogo from './logo.svg'

/** As `app/config.json` gives it. */
export interface BrandSettings {
  name?: string
  logo?: string
  accent?: string
}

export const brand = signal({ name: 'Millrace', logo: ownLogo })

export function applyBrand({ name = 'Millrace', logo = ownLogo, accent }: BrandSettings): void {
  brand.value = { name, logo }
  document.title = name
  document.querySelector('link[rel=icon]')?.setAttribute('href', logo)
  if (!accent) return
  document.documentElement.style.setProperty('--brand', accent)
  document.documentElement.classList.add('branded')
}
