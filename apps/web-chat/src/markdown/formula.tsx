import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { MathToken } from './math.ts'
import { onDemand } from './on-demand.ts'

const typesetter = onDemand(() => import('./typeset.ts'))

/** TeX as MathML, or as it was written where it cannot be typeset. */
export function Formula({ token: { raw, text, display } }: { token: MathToken }): VNode {
  const element = useRef<HTMLSpanElement>(null)
  const typeset = typesetter()?.typeset
  useLayoutEffect(() => {
    if (element.current && !typeset?.(text, element.current, display)) element.current.textContent = raw
  }, [typeset, raw, text, display])
  return (
    <span ref={element} dir="ltr" class={display ? 'formula display' : 'formula'} tabIndex={display ? 0 : undefined} />
  )
}
