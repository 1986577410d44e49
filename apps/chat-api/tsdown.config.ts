import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: { main: 'src/main.ts', 'index-worker': '../../packages/engine/src/tools/documents/index-worker.ts' },
  fixedExtension: false,
  dts: false,
  copy: [{ from: '../web-chat/dist', to: 'dist', rename: 'web' }],
})
