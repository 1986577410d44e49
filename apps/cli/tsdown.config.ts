import { defineConfig } from 'tsdown'
import manifest from '../../package.json' with { type: 'json' }

export default defineConfig({
  entry: {
    main: 'src/main.ts',
    index: '../chat-api/src/index.ts',
    'reading-process': '../../packages/engine/src/knowledge/reading/reading-process.ts',
    'index-worker': '../../packages/engine/src/knowledge/index-worker.ts',
    'schema-worker': '../../packages/engine/src/structured/schema-worker.ts',
    'config-worker': '../../packages/service/src/config-worker.ts',
  },
  deps: { neverBundle: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)) },
  fixedExtension: false,
  dts: false,
  copy: [{ from: '../chat-api/dist/web', to: 'dist' }],
})
