import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: {
    index: 'src/index.ts',
    client: 'src/client/index.ts',
    files: 'src/files.ts',
    store: 'src/store/index.ts',
    react: 'src/react.ts',
  },
  platform: 'neutral',
  dts: true,
  copy: ['../../LICENSE'],
})
