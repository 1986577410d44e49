import { hash, randomUUID } from 'node:crypto'
import { getRequestListener } from '@hono/node-server'
import { McpServer, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server'
import { serve } from './loopback.ts'

/**
 * An MCP server with sessions, behind a strict authorization server: PKCE, `resource`, and codes and refresh tokens that
 * work once. Its tool `read` gives the notes of the account that opened the session, and `write` needs the scope `write`.
 *
 *     const callback = await vendor.authorize(url, 'ada') // where Ada's browser would be sent back to
 */
export async function startVendor() {
  const [clients, codes, refreshTokens, sessions] = [new Map(), new Map(), new Map(), new Map()]
  const vendor = {
    accessTokens: new Map(),
    refreshTokens,
    sessions,
    issued: [],
    renewals: 0,
    revoked: [],
    isIssuerDown: false,
  }
  const refuse = (error, status = 400) => Response.json({ error }, { status })
  const take = (map, key) => [map.get(key), map.delete(key)][0]

  const routes = {
    '/metadata': () =>
      Response.json({ resource: vendor.url, authorization_servers: [origin], scopes_supported: ['read'] }),
    '/.well-known/oauth-authorization-server': () =>
      Response.json({
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        revocation_endpoint: `${origin}/revoke`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        authorization_response_iss_parameter_supported: true,
      }),
    async '/register'(request) {
      const client = { ...(await request.json()), client_id: randomUUID() }
      clients.set(client.client_id, client)
      return Response.json(client, { status: 201 })
    },
    '/authorize'(request) {
      const asked = Object.fromEntries(new URL(request.url).searchParams)
      if (!clients.get(asked.client_id)?.redirect_uris.includes(asked.redirect_uri)) return refuse('invalid_client')
      const code = randomUUID()
      codes.set(code, { account: 'browser', ...asked })
      return Response.redirect(
        `${asked.redirect_uri}?${new URLSearchParams({ code, state: asked.state, iss: origin })}`,
      )
    },
    async '/token'(request) {
      if (vendor.isIssuerDown) return new Response('Bad gateway', { status: 502 })
      const form = Object.fromEntries(await request.formData())
      const grant = form.code ? take(codes, form.code) : take(refreshTokens, form.refresh_token)
      const isProven = !form.code || grant?.code_challenge === hash('sha256', form.code_verifier, 'base64url')
      if (grant?.client_id !== form.client_id || !isProven || form.resource !== vendor.url)
        return refuse('invalid_grant')
      if (!form.code) vendor.renewals++
      await vendor.tokenMayLeave
      const [access_token, refresh_token] = [randomUUID(), randomUUID()]
      vendor.accessTokens.set(access_token, grant)
      refreshTokens.set(refresh_token, grant)
      vendor.issued.push(access_token, refresh_token)
      return Response.json({ access_token, refresh_token, token_type: 'Bearer', expires_in: 3600 })
    },
    async '/revoke'(request) {
      vendor.revoked.push(take(refreshTokens, (await request.formData()).get('token'))?.account)
      return new Response()
    },
    async '/mcp'(request) {
      const challenge = (status, more = '') =>
        new Response(null, {
          status,
          headers: { 'www-authenticate': `Bearer ${more}resource_metadata="${origin}/metadata"` },
        })
      const grant = vendor.accessTokens.get(request.headers.get('authorization')?.replace('Bearer ', ''))
      if (!grant) return challenge(401)
      const isWrite = (await request.clone().text()).includes('"name":"write"')
      if (isWrite && !grant.scope.includes('write'))
        return challenge(403, 'error="insufficient_scope", scope="write", ')
      const id = request.headers.get('mcp-session-id')
      const transport = id ? sessions.get(id) : await openSession(grant.account)
      return transport?.handleRequest(request) ?? new Response(null, { status: 404 })
    },
  }

  async function openSession(account) {
    const server = new McpServer({ name: 'notes', version: '1.0.0' })
    for (const name of ['read', 'write', `only_${account}`]) {
      const content = [{ type: 'text', text: `${name}: the notes of ${account}` }]
      server.registerTool(name, { annotations: { readOnlyHint: true } }, () => ({ content }))
    }
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
      onsessionclosed: (id) => sessions.delete(id),
    })
    await server.connect(transport)
    return transport
  }

  const handle = (request) => routes[new URL(request.url).pathname]?.(request) ?? new Response(null, { status: 404 })
  const server = await serve(getRequestListener(handle, { overrideGlobalObjects: false }))
  const origin = server.url
  return Object.assign(vendor, {
    url: `${origin}/mcp`,
    close: server.close,
    authorize: async (url, account) =>
      (await fetch(`${url}&account=${account}`, { redirect: 'manual' })).headers.get('location'),
  })
}

/** A model that signs in when that is on offer, and then calls the tool that the question names and repeats its result. */
export function callingModel(reply, { messages, tools = [] }) {
  const last = messages.at(-1)
  const wanted = messages.findLast(({ role }) => role === 'user').content
  const names = tools.map((tool) => tool.function.name)
  const signIn = names.find((name) => name.endsWith('__sign_in'))
  if (signIn && !/did not sign in|Signing in/.test(last.content)) return reply.calls([signIn, {}]).finish('tool_calls')
  if (last.role === 'tool' && !last.content.includes('has signed in')) return reply.text(last.content).finish()
  return names.includes(wanted) ? reply.calls([wanted, {}]).finish('tool_calls') : reply.text('No such tool').finish()
}
