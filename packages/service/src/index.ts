export { countRefusal, createApp, type ServiceEnv } from './app.ts'
export { type Auth, createAuth } from './auth/auth.ts'
export { isUsableId, toId, toProfile } from './auth/claims.ts'
export { checkIssuers, issueToken } from './auth/commands.ts'
export { refuseTokenInUrl } from './auth/credentials.ts'
export { KeySets } from './auth/key-set.ts'
export {
  findPersonalKey,
  PERSONAL_KEY_TYPE,
  personalKeyClaims,
  personalKeyId,
  verifyPersonalKey,
} from './auth/personal-key.ts'
export { invalidToken } from './auth/refusals.ts'
export { plainName, scopeName } from './auth/settings.ts'
export { generateSiteKey, readSiteTenants, signSiteToken } from './auth/site.ts'
export type { VoucherFinder } from './auth/vouchers.ts'
export type { Caller } from './caller.ts'
export { corsHeaders, readOrigins } from './cors.ts'
export { counted } from './counted.ts'
export { describeIssue } from './describe-issue.ts'
export { type HttpServer, listen, listenEnv, serverLimits } from './listen.ts'
export { createLogger, type Logger, logTo, sendLogsTo } from './logger.ts'
export { createMetrics, type Metrics } from './metrics.ts'
export { adviseOnTrust, createDispatcher, routeFetchThroughProxy } from './outbound.ts'
export { Problem, problemResponse } from './problem.ts'
export { type Running, runProgram } from './program.ts'
export * from './resuming.ts'
export { commaList, httpUrl, type RawSettings, readSettings } from './settings.ts'
export { readSettingFile, SettingsError } from './settings-error.ts'
export { abortResponse, writePiece } from './streamed-reply.ts'
export { createTracing, type Span, type Tracing } from './tracing.ts'
export { TransientMap, TransientSet } from './transient.ts'
export { readWebSignIn, WEB_SIGN_IN_HEADER, type WebSignIn, webSignInSchema } from './web-sign-in.ts'
