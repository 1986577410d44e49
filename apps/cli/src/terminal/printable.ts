// Text from models, tools and servers must not drive the terminal. Every escape sequence starts with one control
// character, so replacing those works however the text was split.

const controls = /[^\P{Cc}\n\t]/gu
/** Also what reorders, hides or breaks text, with which one line could pass for another. */
const deceptive = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u{e0000}-\u{e007f}]/gu

/** Keeps line feeds and tabs. */
export function printable(text: string): string {
  return text.replace(controls, '\ufffd')
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').replace(deceptive, '\ufffd')
}

/** JSON on one line that parses to exactly the value. */
export function printableJson(value: unknown): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  return JSON.stringify(value).replace(deceptive, (character) => character.split('').map(escapeUnit).join(''))
}
