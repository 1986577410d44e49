import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: ['src/main.ts', 'src/bin.ts'],
  fixedExtension: false,
  dts: false,
  copy: ['../../LICENSE'],
})
