import { gzipSync } from 'node:zlib'
import { defineConfig, type Plugin } from 'vite'

/** Writes a `.gz` beside each script and style sheet, so that the API never spends time on compressing. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file))) {
      await this.fs.writeFile(`${dir}/${name}.gz`, gzipSync(await this.fs.readFile(`${dir}/${name}`)))
    }
  },
}

export default defineConfig({
  // Relative addresses let a proxy serve the page below any path.
  base: './',
  // The content security policy allows no `data:` address, so nothing is inlined.
  build: { assetsDir: 'app/assets', assetsInlineLimit: 0, license: { fileName: 'app/licenses.md' } },
  plugins: [precompress],
})
