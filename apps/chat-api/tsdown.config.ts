import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: {
    main: 'src/main.ts',
    'reading-process': '../../packages/engine/src/knowledge/reading/reading-process.ts',
    'index-worker': '../../packages/engine/src/knowledge/index-worker.ts',
    'schema-worker': '../../packages/engine/src/structured/schema-worker.ts',
    'config-worker': '../../packages/service/src/config-worker.ts',
  },
  fixedExtension: false,
  dts: false,
  copy: [{ from: '../web-chat/dist', to: 'dist', rename: 'web' }],
})
