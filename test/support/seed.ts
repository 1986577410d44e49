import * as fc from 'fast-check'

fc.configureGlobal({ seed: Number(process.env.MILLRACE_TEST_SEED ?? 1) })
