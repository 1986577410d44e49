import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'

/** Vitest takes the largest file for the longest. These are small and mostly wait, and would leave it idle at the end. */
const SMALL_BUT_LONG = /test\/(chaos\/|resilience\/overload)/

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => Number(!SMALL_BUT_LONG.test(moduleId))
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b))
  }
}

export default defineConfig({
  test: {
    include: ['{apps,packages}/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    globalSetup: ['test/support/shared-postgres.ts', 'test/support/prebundle.ts'],
    setupFiles: ['test/support/seed.ts', 'test/support/midnight.ts'],
    sequence: { sequencer: LongestFirst },
    // Tests mostly wait on sockets and child processes, so more files than cores can run at once.
    maxWorkers: 4,
    // The suite starts the same programs hundreds of times.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/compiled') },
    // These only end what has hung, so they leave room for a machine that is several times slower.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
})
