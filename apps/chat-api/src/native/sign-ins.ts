import { signInCallbackSchema, signInLinkSchema, signInListSchema, signInSchema } from '@millrace/protocol'
import { json, named, type Route, route } from '../http/route.ts'
import { signInPage, signInPageHeaders } from './sign-in-page.ts'

named('SignIn', signInSchema)

/** For tool servers that are told who calls. */
export const signInRoutes: Route[] = [
  route(
    'GET /v1/jwks.json',
    {
      operationId: 'getKeys',
      summary: 'Read the public keys with which Millrace signs',
      access: 'none',
      reply: json('A JSON Web Key Set'),
    },
    async ({ c, chat }) =>
      c.json(await chat.settings.identity.keys.published(), 200, { 'Cache-Control': 'max-age=60' }),
  ),
  route(
    'GET /v1/sign-ins',
    {
      operationId: 'listSignIns',
      summary: "List the caller's sign-ins to tool servers",
      reply: json(named('SignInList', signInListSchema)),
    },
    async ({ c, chat, caller }) => c.json({ signIns: await chat.signIns.list(caller) }),
  ),
  route(
    'POST /v1/sign-ins/{server}',
    {
      operationId: 'beginSignIn',
      summary: 'Begin to sign in to a tool server',
      reply: json(named('SignInLink', signInLinkSchema)),
    },
    async ({ c, chat, caller, param }) => c.json(await chat.signIns.begin(caller, param('server'))),
  ),
  route(
    'DELETE /v1/sign-ins/{server}',
    { operationId: 'revokeSignIn', summary: 'Revoke a sign-in to a tool server', empty: 'Its tokens are erased' },
    async ({ c, chat, caller, param }) => {
      await chat.signIns.revoke(caller, param('server'))
      return c.body(null, 204)
    },
  ),
  route(
    'GET /v1/oauth/callback',
    {
      operationId: 'showSignInPage',
      summary: 'The page to which a browser returns from a sign-in',
      access: 'none',
      reply: { 'text/html': { type: 'string' } },
    },
    ({ c }) => c.html(signInPage, 200, signInPageHeaders),
  ),
  route(
    'POST /v1/oauth/callback',
    {
      operationId: 'finishSignIn',
      summary: 'Finish a sign-in, as the caller who began it',
      body: named('SignInCallback', signInCallbackSchema),
      reply: json(signInSchema),
    },
    async ({ c, chat, caller, body }) => c.json(await chat.signIns.finish(caller, body.callback)),
  ),
]
