import font from '@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2?inline'

// Fonts belong to the document. This one has a name of its own, and comes as bytes so that no `font-src` need allow it.
const bytes = Uint8Array.from(atob(font.slice(font.indexOf(',') + 1)), (character) => character.charCodeAt(0))
document.fonts.add(new FontFace('Millrace Math', bytes))
