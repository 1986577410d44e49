/** Who a verified token names. Everything that is stored belongs to one (tenant, user) pair. */
export interface Caller {
  /** Empty where the token names no tenant. */
  tenant: string
  /** Unique within the tenant, across issuers and sites. */
  user: string
  scopes: string[]
  /** These three describe the caller, and grant nothing. */
  name?: string | undefined
  email?: string | undefined
  /** Sorted. */
  groups?: string[] | undefined
  /** The site whose relay vouched for this user, under site identity. */
  site?: string
  /** The personal key that the caller came with, and the id of the `Voucher` that signed its maker in. */
  key?: { id: string; voucher: string }
  /** Set where whoever vouched for this user may not make administrators, whatever the scopes say. */
  cannotAdminister?: true
  /** When the token stops being accepted, in milliseconds since the epoch. */
  expiresAt: number
}
