import type { Objection } from '../model-error.ts'

// Each pattern is a provider's wording. Its group, where it has one, is the limit.
const CONTEXT_TOKENS = [
  /maximum (?:context|model|prompt) length (?:is|of) (\d+)/i,
  /context (?:length|size|window|limit) (?:is only |is |of only |of )?\(?(\d+)/i,
  /max_model_len\W{1,3}(?:max_total_tokens=)?(\d+)/i,
  /(?:tokens|context limit: \d+ \+ \d+) > (\d+)/i,
  /maximum number of tokens allowed \((\d+)/i,
  /with (\d+) maximum context length/i,
  /exceeds? the (?:configured )?limit of (\d+) tokens/i,
  /request too large.{0,300}?limit:? (\d+)/is,
  /`inputs` tokens \+ `max_new_tokens` must be <= (\d+)/i,
]
const OUTPUT_TOKENS = [
  /at most (\d+) (?:completion|output) tokens/i,
  /max_tokens: \d+ > (\d+)/i,
  /max_(?:completion_|output_)?tokens\W{0,2} (?:must be less than or equal to \W?|is \[1, )(\d+)/i,
]
const IMAGE_COUNT = [
  /(?:at most|up to|more than|maximum of|max|only(?: supports?)?|limit of|limited to) (\d+|one|a single) image/i,
  /(?:too many images|number of images|images? (?:count|limit)).{0,60}?(?:maximum|max|limit|allowed)\D{0,20}(\d+)/i,
]
const IMAGES = /image|(?<![\w-])vision|multi-?modal|mmproj/i
const NO_IMAGES = [
  /(?:not|n't) (?:currently )?support (?:image(?:s\b| inputs?|_url| content)|vision|multi-?modal)(?! (?:of|in|with|larger|smaller))/i,
  /(?:image inputs?|images|image_url|vision)\W? (?:is|are) (?:not |only |un)supported/i,
  /not a (?:multi-?modal|vision)|support image input|required for image input|unknown variant .image_url/i,
  /content\W? must be a string/i,
]
const TOOLS = '(?:tools|tool[ _](?:use|calling|calls|choice)|function[ _]call(?:ing|s))'
const NO_TOOLS = [
  new RegExp(`(?:(?:not|n't) (?:currently )?support|no endpoints found that support|cannot use) \\W?${TOOLS}`, 'i'),
  new RegExp(`${TOOLS}\\W?(?: with \\w+)? (?:is |are )?(?:not |un)(?:supported|enabled)`, 'i'),
  /(?:unsupported|unrecognized|unknown) (?:parameter|field|request argument supplied)\W{1,4}tools(?![\w[.])/i,
  /--enable-auto-tool-choice|requires --jinja/,
]

/** A lower number is more likely a misreading than a window. */
const SMALLEST_WINDOW_TOKENS = 256

/** What a provider's refusal says of the model's limits. llama.cpp gives its window in a field, as `window`. */
export function objectionIn(words: string, window: unknown): Objection {
  const text = words.replace(/(?<=\d),(?=\d{3})/g, '')
  const contextTokens = typeof window === 'number' ? window : numberIn(text, CONTEXT_TOKENS)
  const images = numberIn(text, IMAGE_COUNT) ?? (NO_IMAGES.some((wording) => wording.test(text)) ? 0 : undefined)
  return {
    contextTokens: contextTokens && contextTokens >= SMALLEST_WINDOW_TOKENS ? contextTokens : undefined,
    outputTokens: numberIn(text, OUTPUT_TOKENS) || undefined,
    images,
    tools: NO_TOOLS.some((wording) => wording.test(text)) ? 0 : undefined,
    isAboutImages: images !== undefined || IMAGES.test(text),
  }
}

function numberIn(text: string, wordings: RegExp[]): number | undefined {
  const found = wordings.map((wording) => wording.exec(text)?.[1]).find(Boolean)
  if (found === undefined) return undefined
  return /^\d/.test(found) ? Number(found) : 1
}
