import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { type CSSOptions, defineConfig, type Plugin } from 'vite'

const fileAt = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

/** Makes the web chat's style sheets fit a shadow root, where nothing may depend on the page. */
const postcss: CSSOptions['postcss'] = {
  plugins: [
    {
      postcssPlugin: 'shadow-root',
      Once(sheet) {
        // Only a document can declare fonts.
        sheet.walkAtRules('font-face', (rule) => void rule.remove())
        sheet.walkRules((rule) => {
          rule.selectors = rule.selectors.map((selector) => selector.replace(/^(:root|body)(?![\w-])/, '.frame'))
        })
        sheet.walkDecls((declaration) => {
          // A rem is the page's font size, even in a shadow root.
          declaration.value = declaration.value.replace(/(-?[\d.]+)rem\b/g, 'calc($1 * var(--rem))')
          // Dialogs cover the window. All else is measured against the element.
          if (declaration.source?.input.file?.endsWith('dialogs.css')) return
          declaration.value = declaration.value.replace(/(\d)d?v([hw])\b/g, '$1cq$2')
        })
      },
    },
  ],
}

/** Where the typesetter asks for its style sheet, which is part of the element's own, it gets its font. */
const mathFont: Plugin = {
  name: 'math-font',
  enforce: 'pre',
  resolveId: (id, importer) =>
    id.endsWith('.css') && importer?.endsWith('typeset.ts') ? fileAt('src/math-font.ts') : undefined,
}

const licence: Plugin = {
  name: 'licence',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'LICENSE', source: readFileSync(fileAt('../../LICENSE')) })
  },
}

export default defineConfig({
  css: { postcss },
  build: {
    lib: { entry: 'src/millrace-chat.ts', formats: ['es'], fileName: 'millrace-chat' },
    // These have `light-dark()`, which would otherwise be rewritten so that it ignores the page's colour scheme.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    license: { fileName: 'licenses.md' },
    rolldownOptions: { output: { minify: true } },
  },
  plugins: [mathFont, licence],
})
