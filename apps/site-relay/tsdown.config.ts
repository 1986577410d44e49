import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: { main: 'src/main.ts', bin: 'src/bin.ts', 'config-worker': '../../packages/service/src/config-worker.ts' },
  fixedExtension: false,
  dts: false,
  copy: ['../../LICENSE'],
})
