import type { RootContent } from 'hast'
import dockerfile from 'highlight.js/lib/languages/dockerfile'
import powershell from 'highlight.js/lib/languages/powershell'
import { common, createLowlight } from 'lowlight'
import type { ComponentChildren } from 'preact'

const lowlight = createLowlight({ ...common, dockerfile, powershell })

export function highlight(code: string, language: string): ComponentChildren {
  return lowlight.registered(language) ? lowlight.highlight(language, code).children.map(toElement) : code
}

function toElement(node: RootContent): ComponentChildren {
  if (node.type !== 'element') return 'value' in node ? node.value : null
  return <span class={(node.properties.className as string[]).join(' ')}>{node.children.map(toElement)}</span>
}
