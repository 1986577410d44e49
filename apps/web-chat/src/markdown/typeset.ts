import temml from 'temml'
import 'temml/dist/Temml-Local.css'

/** A few lines of macros can expand without end. */
const DEFINES_MACRO = /\\([egx]?def|(future)?let|(re)?newcommand|providecommand)(?![a-z])/i

/** Temml builds elements and parses no HTML, and without `trust` it makes no link or image. Says whether it could. */
export function typeset(tex: string, target: HTMLElement, displayMode: boolean): boolean {
  if (DEFINES_MACRO.test(tex)) return false
  try {
    temml.render(escapePercent(tex), target, { displayMode, throwOnError: true, maxSize: [10, 100] })
    return true
  } catch {
    return false
  }
}

/** Models write `15%`, where TeX would drop the rest of the line as a comment. */
function escapePercent(tex: string): string {
  return tex.replace(/\\.|%/gs, (sign) => (sign === '%' ? '\\%' : sign))
}
