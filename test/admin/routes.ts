/** In all that the owner has stored, and so in no reply to anybody else. */
export const SECRET = 'only-for-ada'

const question = { role: 'user', content: 'Hi' }

/**
 * Every route of the API, with the request that a visitor makes of it. `owner` has the ids of what is not theirs.
 *
 * - `open` needs no token.
 * - `own` acts on the visitor's own data, whatever it names. It succeeds, unless it has a `status`, or `needsSignIn` and gets a key.
 * - `foreign` names something of the owner's, and is told that there is no such thing.
 * - `admin` is refused, except to an administrator, for whom it acts within their own tenant.
 * - `tenant` reads what the owner's whole tenant shares.
 */
export function classifyRoutes({ sessionId, questionId, answerId, responseId, chatId, keyId, user }) {
  const answer = { id: answerId }
  const response = { id: responseId }
  const document = { name: 'handbook', path: 'leave.md' }
  const resume = { attempt: 1, hasHeaders: false, bytes: 0, tail: '' }
  return {
    'GET /healthz': ['open'],
    'GET /readyz': ['open'],
    'GET /v1/jwks.json': ['open'],
    'GET /v1/oauth/callback': ['open'],

    'GET /v1/openapi.json': ['own'],
    'GET /v1/probe': ['own', { query: 'seconds=0.01' }],
    'GET /v1/models': ['own'],
    'GET /v1/models/{id}': ['own', { params: { id: 'mock' } }],
    'GET /v1/assistants': ['own'],
    'GET /v1/usage': ['own'],
    'GET /v1/events': ['own', { isEndless: true }],
    'GET /v1/sessions': ['own'],
    'GET /v1/me/export': ['own'],
    'GET /v1/keys': ['own'],
    'POST /v1/keys': ['own', { body: { name: 'Mine' }, needsSignIn: true }],
    'GET /v1/collections': ['own'],
    'GET /v1/sign-ins': ['own'],
    'POST /v1/sign-ins/{server}': ['own', { params: { server: 'shop' }, status: 404 }],
    'DELETE /v1/sign-ins/{server}': ['own', { params: { server: 'shop' }, status: 404 }],
    'POST /v1/oauth/callback': ['own', { body: { callback: 'state=none&code=none' }, status: 404 }],
    'POST /v1/chat/completions': ['own', { body: { model: 'mock', messages: [question] } }],
    'GET /v1/responses': ['own', { status: 400 }],
    'POST /v1/responses/compact': ['own', { status: 400 }],
    'GET /v1/ai-sdk/chat/{chatId}/stream': ['own', { params: { chatId } }],
    'GET /v1/ai-sdk/chat/{chatId}/messages': ['own', { params: { chatId } }],
    'POST /v1/ai-sdk/chat': ['own', { body: aiSdkChat(chatId, 'Hi') }],
    'POST /v1/ag-ui': ['own', { body: agUiRun(chatId, 'Hi') }],
    // These name a reply only by a relay's secret, which no visitor has.
    'POST /v1/replies/resume': ['own', { body: resume, status: 400 }],
    'POST /v1/replies/check': ['own', { status: 400 }],
    'POST /v1/replies/leave': ['own', { status: 400 }],

    'POST /v1/chat': ['foreign', { body: { message: 'Hi', sessionId } }],
    'DELETE /v1/keys/{id}': ['foreign', { params: { id: keyId } }],
    'GET /v1/sessions/{id}': ['foreign', { params: { id: sessionId } }],
    'PATCH /v1/sessions/{id}': ['foreign', { params: { id: sessionId }, body: { title: 'Taken' } }],
    'DELETE /v1/sessions/{id}': ['foreign', { params: { id: sessionId } }],
    'GET /v1/questions/{id}/attachments/{index}': ['foreign', { params: { id: questionId, index: 0 } }],
    'GET /v1/answers/{id}': ['foreign', { params: answer }],
    'GET /v1/answers/{id}/events': ['foreign', { params: answer }],
    'POST /v1/answers/{id}/stop': ['foreign', { params: answer }],
    'POST /v1/answers/{id}/tickets': ['foreign', { params: answer }],
    'POST /v1/answers/{id}/feedback': ['foreign', { params: answer, body: { rating: 'up' } }],
    'POST /v1/answers/{id}/approvals': ['foreign', { params: answer, body: { callId: 'pay', approve: true } }],
    'POST /v1/answers/{id}/tool-results': ['foreign', { params: answer, body: { callId: 'pay', result: 'Paid' } }],
    'POST /v1/responses': [
      'foreign',
      { body: { model: 'mock', input: 'Hi', previous_response_id: responseId }, status: 400 },
    ],
    'GET /v1/responses/{id}': ['foreign', { params: response }],
    'POST /v1/responses/{id}/cancel': ['foreign', { params: response }],
    'DELETE /v1/responses/{id}': ['foreign', { params: response }],
    'PUT /v1/collections/{name}/documents/{path}': [
      'foreign',
      { params: { ...document, name: 'private' }, body: 'Taken' },
    ],
    'DELETE /v1/collections/{name}/documents/{path}': ['foreign', { params: { ...document, name: 'private' } }],

    'GET /v1/collections/{name}/documents': ['tenant', { params: document }],
    'GET /v1/collections/{name}/documents/{path}': ['tenant', { params: document }],
    'GET /v1/collections/{name}/passages/{path}': ['tenant', { params: document }],

    'GET /v1/admin/usage': ['admin', { query: 'by=user,group' }],
    'GET /v1/admin/feedback': ['admin'],
    'GET /v1/admin/audit': ['admin', { query: `user=${user}` }],
    'GET /v1/admin/status': ['admin'],
    'GET /v1/admin/users/{user}': ['admin', { params: { user } }],
    'GET /v1/admin/users/{user}/export': ['admin', { params: { user } }],
    'DELETE /v1/admin/users/{user}': ['admin', { params: { user } }],
    'DELETE /v1/admin/users/{user}/block': ['admin', { params: { user } }],
    'PUT /v1/admin/users/{user}/block': ['admin', { params: { user } }],
    'DELETE /v1/admin/users/{user}/hold': ['admin', { params: { user } }],
    'PUT /v1/admin/users/{user}/hold': ['admin', { params: { user } }],

    // Last, since it revokes a visitor's key.
    'DELETE /v1/me': ['own'],
  }
}

export function aiSdkChat(id, text) {
  return { id, messages: [{ id: 'first', role: 'user', parts: [{ type: 'text', text }] }] }
}

export function agUiRun(threadId, content) {
  return { threadId, runId: 'first', messages: [{ id: 'first', role: 'user', content }] }
}
