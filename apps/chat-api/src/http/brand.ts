import { readFileSync, statSync } from 'node:fs'
import { extname } from 'node:path'
import type { RawSettings } from '@millrace/service'
import { getMimeType } from 'hono/utils/mime'
import { z } from 'zod'

/** The operator's branding of the web chat. */
export interface Brand {
  name?: string | undefined
  logo?: { bytes: Uint8Array<ArrayBuffer>; mediaType: string } | undefined
  accent?: string | undefined
}

const LOGO_BYTES = 2 ** 20

const logoSchema = z.string().transform((path, context) => {
  const mediaType = getMimeType(extname(path).toLowerCase()) ?? ''
  try {
    if (!/^image\/(svg|png|jpeg|webp|gif|avif|x-icon)/.test(mediaType))
      context.addIssue('must be the path of an SVG, PNG, JPEG, WebP, GIF, AVIF or ICO file')
    else if (statSync(path).size > LOGO_BYTES) context.addIssue('must be a file of at most 1 MiB')
    else return { bytes: readFileSync(path), mediaType }
  } catch (error) {
    context.addIssue(`must be a file that can be read (${(error as Error).message})`)
  }
  return z.NEVER
})

const brandEnv = z.object({
  MILLRACE_WEB_NAME: z.string().max(60).optional(),
  MILLRACE_WEB_LOGO: logoSchema.optional(),
  // An unquoted # starts a comment in many files of variables, so it may be left out.
  MILLRACE_WEB_ACCENT: z
    .string()
    .regex(/^#?([\da-f]{3}){1,2}$/i, 'must be a hex colour, such as #7c3aed')
    .transform((colour) => colour.replace(/^#?/, '#'))
    .optional(),
})

export function readBrand(raw: RawSettings): Brand {
  const env = raw.env(brandEnv)
  return { name: env.MILLRACE_WEB_NAME, logo: env.MILLRACE_WEB_LOGO, accent: env.MILLRACE_WEB_ACCENT }
}
