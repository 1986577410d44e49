import type { IncomingHttpHeaders } from 'node:http'
import { errors } from 'undici'

/** Why the relay itself ends an attempt. The code is for the log. */
const reason = (code: string): Error => Object.assign(new Error(code), { code })
export const clientLeft = reason('CLIENT_LEFT')
export const notTaken = reason('NOT_TAKEN')
export const silent = reason('SILENT')
export const gatewayFailed = reason('GATEWAY_FAILED')
export const resumeFailed = reason('RESUME_FAILED')
export const resumeRefused = reason('RESUME_REFUSED')

export function isTimeout(error: Error): boolean {
  return error instanceof errors.HeadersTimeoutError || error instanceof errors.ConnectTimeoutError
}

/** A proxy in front of the API has lost its own connection. Each of the API's replies has a request id. */
export function isGatewayFailure(status: number, headers: IncomingHttpHeaders): boolean {
  return (status === 502 || status === 504) && !('x-request-id' in headers)
}
