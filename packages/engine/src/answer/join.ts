import { type ContinueInstruction, END_TAG, START_TAG } from '../model/continue-instruction.ts'
import type { ModelReply } from '../model/model.ts'

/** A reply after a break did not show clearly where it continues the stored text. Text that was held back is dropped. */
export class Unproven extends Error {
  constructor(why: string) {
    super(`The join is unproven: ${why}`)
  }
}

/** Takes a reply that goes on after a break, and gives only what is new. Both methods may throw `Unproven`. */
export interface Join {
  /** All that the model has written so far is known to be in place. */
  readonly isJoined: boolean
  push(delta: string): string
  /** What was held back until the reply was complete. */
  end(reply: ModelReply): string
}

const LONGEST_PREFACE = 2000
const MOST_HELD = 200_000
const THINK = '<think>'
const THINK_END = '</think>'
/** Small models answer the instruction's tags with these. */
const MADE_UP_TAGS = ['<end>', '</end>']
const MID_SENTENCE = /[\p{Ll},]/u
const NEW_SENTENCE = /^ \p{Lu}/u
const FENCE_LINE = /^[ \t>]*(`{3,}(?=[^`\n]*$)|~{3,})(.*)$/gm
const LAST_FENCE = /\n?(?:`{3,}|~{3,})\s*$/

/**
 * The join that a model proves by starting as it was told. What comes up to the end of that start is dropped. Where a
 * reply can be read in two ways, it is unproven.
 */
export class MarkedJoin implements Join {
  readonly #written: string
  readonly #asked: ContinueInstruction
  readonly #wasCalling: boolean
  /** `seam` is just past the repeat. From `holding`, the reply can be judged only when it is complete. */
  #place: 'preface' | 'thought' | 'seam' | 'holding' | 'flowing' = 'preface'
  #held = ''
  /** What the model opened before the marker, and so may close later. */
  #inTag = false
  #inFence = false
  /** A model that echoes the tags can lose track of the answer's code block, so it must be seen to close it. */
  #owesFence = false

  /** `wasCalling`: the break came in a tool call, so the text was whole and the call is owed. */
  constructor(written: string, asked: ContinueInstruction, wasCalling = false) {
    this.#written = written
    this.#asked = asked
    this.#wasCalling = wasCalling
  }

  get isJoined(): boolean {
    return this.#place === 'flowing' || (this.#place === 'seam' && this.#held === '')
  }

  push(delta: string): string {
    if (this.#place === 'flowing') return delta
    this.#held += delta
    if (this.#held.length > MOST_HELD) throw new Unproven('too much to hold')
    if (this.#place === 'preface' && this.#held.trimStart().startsWith(THINK)) this.#place = 'thought'
    if (this.#place === 'thought') this.#skipThought()
    if (this.#place === 'preface') this.#skipPreface()
    return this.#place === 'seam' ? this.#crossSeam() : ''
  }

  end({ finish, calls }: ModelReply): string {
    if (this.#place === 'flowing') return ''
    const hasCalls = calls.length > 0
    if (this.#place === 'preface' || this.#place === 'thought') {
      if (this.#wasCalling && hasCalls) return ''
      throw new Unproven('no marker')
    }
    if (this.#wasCalling && !hasCalls && finish === 'stop') throw new Unproven('the call was not made again')
    const text = this.#unfenced(this.#untagged(this.#held))
    if (this.#owesFence && finish === 'stop' && endsInFence(this.#written + text))
      throw new Unproven('a code block is left open')
    if (!text.trim() && !hasCalls && finish === 'stop') throw new Unproven('nothing follows the repeat')
    return text
  }

  /** A model that thinks aloud may quote the start in its thoughts. */
  #skipThought(): void {
    const end = this.#held.indexOf(THINK_END)
    this.#held = this.#held.slice(end === -1 ? -THINK_END.length : end + THINK_END.length)
    if (end !== -1) this.#place = 'preface'
  }

  #skipPreface(): void {
    const { start } = this.#asked
    const at = this.#held.indexOf(start)
    if (at === -1) {
      if (this.#held.length > LONGEST_PREFACE + start.length) throw new Unproven('no marker')
      return
    }
    const preface = this.#held.slice(0, at)
    const bare = preface.replace(START_TAG, '')
    this.#inTag = bare !== preface
    this.#owesFence = this.#inTag && endsInFence(this.#written)
    this.#inFence = endsInFence(bare)
    if (this.#inTag && endsInTag(this.#written)) throw new Unproven('a closing tag may belong to the text')
    if (/["'`*_“‘«「]$/.test(bare)) throw new Unproven('the start is quoted')
    this.#held = this.#held.slice(at + start.length)
    this.#place = 'seam'
  }

  /** Waits for the first characters that are neither white space nor an echo of the instruction. */
  #crossSeam(): string {
    const { marker } = this.#asked
    if (this.#inTag && this.#held.startsWith(END_TAG)) {
      const after = this.#held.slice(END_TAG.length)
      if (after === '' || after === ' ') return ''
      if (after.startsWith('\n')) throw new Unproven('a line break may belong to the tag')
      if (MID_SENTENCE.test(this.#written.slice(-1)) && NEW_SENTENCE.test(after))
        throw new Unproven('the tag ends a sentence')
      this.#held = after
      this.#inTag = false
    }
    const next = this.#held.trimStart()
    if (next.startsWith(marker)) throw new Unproven('a second marker')
    if (next.startsWith(END_TAG) && !this.#inTag && !endsInTag(this.#written)) throw new Unproven('a stray tag')
    if (MADE_UP_TAGS.some((tag) => next.startsWith(tag))) throw new Unproven('a made-up tag')
    if ([marker, END_TAG, ...MADE_UP_TAGS].some((echo) => echo.startsWith(next))) return ''
    this.#place = this.#inTag || this.#inFence || this.#owesFence || this.#wasCalling ? 'holding' : 'flowing'
    return this.#place === 'flowing' ? this.#held : ''
  }

  #untagged(text: string): string {
    if (!this.#inTag) return text
    const [inside = '', ...after] = text.split(END_TAG)
    const isClear = after.length === 0 || (after.length === 1 && !after[0]?.trim())
    if (!isClear || (after.length > 0 && endsInTag(this.#written + inside))) throw new Unproven('a stray tag')
    return inside
  }

  /** The fence either reopened the answer's own code block, or wrapped the whole reply. */
  #unfenced(text: string): string {
    if (!this.#inFence) return text
    if (endsInFence(this.#written) && !endsInFence(this.#written + text)) return text
    const inside = text.replace(LAST_FENCE, '')
    const mayWrapRepeat = /^\s*(```|~~~)/.test(inside)
    if (inside === text || mayWrapRepeat || endsInFence(this.#written + inside)) throw new Unproven('a stray fence')
    return inside
  }
}

/**
 * The join that a server proves by echoing the message that it continues, in one piece with the first new token. A
 * fresh answer comes token by token. Here a reply with nothing new shows that the message was whole.
 */
export class EchoedJoin implements Join {
  isJoined = false
  /** A server may leave out the white space that follows a model's reasoning. */
  readonly #written: string

  constructor(written: string) {
    this.#written = written.trimStart()
  }

  push(delta: string): string {
    if (this.isJoined) return delta
    const echo = delta.trimStart()
    if (echo === '') return ''
    if (!echo.startsWith(this.#written)) throw new Unproven('no echo')
    this.isJoined = true
    return echo.slice(this.#written.length)
  }

  end(): string {
    if (!this.isJoined) throw new Unproven('no echo')
    return ''
  }
}

/**
 * For output that a model writes afresh, such as its reasoning. It gives what follows an exact repeat of all that was
 * written, and `rest` says what becomes of output that departs from it.
 */
export class Restart implements Join {
  readonly isJoined = true
  readonly #rest: 'keep' | 'drop'
  /** What has yet to be repeated. Undefined once the output is being dropped. */
  #awaited: string | undefined

  constructor(written: string, rest: 'keep' | 'drop') {
    this.#awaited = written
    this.#rest = rest
  }

  push(delta: string): string {
    const awaited = this.#awaited
    if (!awaited) return awaited === '' ? delta : ''
    let same = 0
    while (same < delta.length && delta[same] === awaited[same]) same++
    if (same === delta.length || same === awaited.length) this.#awaited = awaited.slice(same)
    else this.#awaited = this.#rest === 'keep' ? '' : undefined
    return this.#awaited === '' ? delta.slice(same) : ''
  }

  end(): string {
    return ''
  }
}

function endsInTag(text: string): boolean {
  return text.lastIndexOf(START_TAG) > text.lastIndexOf(END_TAG)
}

function endsInFence(text: string): boolean {
  let open = ''
  for (const [, fence = '', info = ''] of text.matchAll(FENCE_LINE)) {
    if (!open) open = fence
    else if (fence.startsWith(open) && !info.trim()) open = ''
  }
  return open !== ''
}
