import { Problem } from '../problem.ts'

// The replies of RFC 6750, section 3.

export function missingToken(): Problem {
  return challenge(401, 'missing_token', 'Send a token in the header "Authorization: Bearer <token>".', '')
}

export function malformedRequest(detail: string): Problem {
  return challenge(400, 'invalid_request', detail, ', error="invalid_request"')
}

export function invalidToken(detail: string): Problem {
  return challenge(401, 'invalid_token', detail, ', error="invalid_token"')
}

export function insufficientScope(scopes: string[]): Problem {
  const list = scopes.join(' ')
  const parameters = `, error="insufficient_scope", scope="${list}"`
  return challenge(403, 'insufficient_scope', `The token needs these scopes: ${list}.`, parameters)
}

function challenge(status: number, code: string, detail: string, parameters: string): Problem {
  return new Problem(status, code, detail, { headers: { 'WWW-Authenticate': `Bearer realm="millrace"${parameters}` } })
}
