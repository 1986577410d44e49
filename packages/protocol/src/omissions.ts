import type { Omission } from './events.ts'

const nouns: Record<Omission['kind'], [one: string, many: string]> = {
  turns: ['earlier turn', 'earlier turns'],
  images: ['image', 'images'],
  tool_results: ['tool result', 'tool results'],
  tools: ['tool', 'tools'],
  attachments: ['file', 'files'],
}

const fates: Record<Omission['reason'], string> = {
  no_room: 'left out for lack of room',
  shortened: "shortened to fit the model's context",
  unsupported: 'left out, since the model takes none',
  refused: 'left out after a refusal by the model provider',
  unusable: 'left out as unusable',
  searched: 'too long to read whole, so the model saw the passages that fit best',
  unreadable: 'unreadable in part',
}

/**
 * An omission as a sentence for the user.
 *
 * @example
 * describeOmission({ kind: 'images', reason: 'unsupported', count: 1, names: ['cat.png'] })
 * // '1 image (cat.png) was left out, since the model takes none.'
 */
export function describeOmission({ kind, reason, count, names, warnings }: Omission): string {
  if (warnings?.length === count) return warnings.join(' ')
  const which = names?.length ? ` (${names.join(', ')}${names.length < count ? ', …' : ''})` : ''
  const [one, many] = nouns[kind]
  return `${count} ${count === 1 ? one : many}${which} ${count === 1 ? 'was' : 'were'} ${fates[reason]}.${warnings ? ` ${warnings.join(' ')}` : ''}`
}
