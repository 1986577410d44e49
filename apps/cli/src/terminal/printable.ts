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
