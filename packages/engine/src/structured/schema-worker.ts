import { runInNewContext } from 'node:vm'
import { parentPort } from 'node:worker_threads'
import { Ajv, type Options, type ValidateFunction } from 'ajv'
import { Ajv2020 } from 'ajv/dist/2020.js'

/** Both members are JSON. With no `text`, only the schema is checked. */
export interface CheckRequest {
  schema: string
  text?: string | undefined
}

const CHECK_MS = 3000

/** Schemas come from other languages too, whose patterns may hold escapes that the `u` flag forbids. */
function regExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags)
  } catch {
    return new RegExp(pattern)
  }
}

const options: Options = {
  strict: false,
  meta: false,
  logger: false,
  validateSchema: false,
  validateFormats: false,
  ownProperties: true,
  inlineRefs: false,
  multipleOfPrecision: 9,
  code: { optimize: false, regExp: Object.assign(regExp, { code: 'regExp' }) },
}

/** Few schemas name their draft truly, so one that is not of 2020 is read as draft 7. */
function compile(json: string): ValidateFunction {
  const schema = { ...JSON.parse(json), $async: false }
  try {
    return new Ajv2020(options).compile(schema)
  } catch {
    return new Ajv(options).compile(schema)
  }
}

function findFault({ schema, text }: CheckRequest): string | undefined {
  const validate = compile(schema)
  if (text === undefined) return undefined
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    return 'it is not JSON'
  }
  const error = validate(value) ? undefined : validate.errors?.at(-1)
  return error && `${error.instancePath || 'it'} ${error.message}`
}

parentPort?.on('message', (request: CheckRequest) => {
  let fault: string | undefined
  try {
    // The timeout also ends a pattern that backtracks.
    fault = runInNewContext('check()', { check: () => findFault(request) }, { timeout: CHECK_MS })
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    fault = code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? `checking it takes more than ${CHECK_MS / 1000} seconds` : message
  }
  parentPort?.postMessage(fault)
})
