import { describe, expect, test } from 'vitest'
import { ask, bearer, begin, flood, follow, metric, open, startEvents, useRelay } from './support.ts'

describe('streams and rates', () => {
  const relay = {
    maxStreams: 3,
    maxStreamsPerUser: 2,
    // Bursts of 5 and 2 requests at most; the first is not earned back in time to matter.
    requestsPerSecondPerUser: 0.5,
    requestsPerSecondPerAddress: 0.01,
    trustedProxies: ['127.0.0.1', '10.0.0.0/8'],
  }
  const pair = useRelay({ config: { relay } })

  test('one user cannot take all the streams, and a closed stream frees its place', async () => {
    pair.upstream.handle = startEvents
    const [noisy, quiet] = [{ headers: await bearer() }, { headers: await bearer() }]
    const streams = [await open(pair.relay, '/v1/x', noisy), await open(pair.relay, '/v1/x', noisy)]
    const refused = { headers: { 'retry-after': '1' } }
    expect(await ask(pair.relay, '/v1/x', noisy)).toMatchObject({ status: 429, code: 'too_many_streams', ...refused })
    streams.push(await open(pair.relay, '/v1/x', quiet))
    expect(await ask(pair.relay, '/v1/x', quiet)).toMatchObject({ status: 503, code: 'overloaded', ...refused })

    streams.shift().destroy()
    await expect.poll(() => metric(pair.relay, 'millrace_open_streams')).toBe(2)
    streams.push(await open(pair.relay, '/v1/x', noisy))
    expect(streams.map(({ statusCode }) => statusCode)).toEqual([200, 200, 200])
    for (const stream of streams) stream.destroy()
    await expect.poll(() => metric(pair.relay, 'millrace_open_streams')).toBe(0)
  })

  test("a user's rate follows them from token to token, and spares the others", async () => {
    const code = async (claims) => (await ask(pair.relay, '/v1/x', { headers: await bearer(claims) })).code
    await expect.poll(() => code({ sub: 'noisy', jti: crypto.randomUUID() })).toBe('rate_limited')
    expect(pair.upstream.seen.length).toBeGreaterThanOrEqual(5)
    expect(await code({ sub: 'noisy', tenant: 'another' })).toBeUndefined()
  })

  test('requests without a token are capped by the address that a trusted proxy saw', async () => {
    const status = async (chain) => (await ask(pair.relay, '/', { headers: { 'x-forwarded-for': chain } })).status
    expect(await status('192.0.2.1, 10.1.1.1')).toBe(200)
    expect(await status('198.51.100.7, 192.0.2.1')).toBe(429)
    expect(await status('192.0.2.2')).toBe(200)
    expect(pair.upstream.seen.map(({ headers }) => headers['x-forwarded-for'])).toEqual(['192.0.2.1', '192.0.2.2'])
  })
})

describe('sizes and times', () => {
  const relay = { maxBodyBytes: 1000, uploadSeconds: 1.5, stalledUploadSeconds: 1, stalledReaderSeconds: 0.2 }
  const pair = useRelay({ config: { relay } })
  const readThenReply = (request, response) => request.resume().on('end', () => response.end())

  test.each([{}, { 'transfer-encoding': 'chunked' }])(
    'a body may reach the limit and not pass it: %o',
    async (framing) => {
      pair.upstream.handle = readThenReply
      const post = { method: 'POST', headers: { ...(await bearer()), ...framing } }
      expect((await ask(pair.relay, '/v1/x', { ...post, body: Buffer.alloc(1000) })).status).toBe(200)
      expect((await ask(pair.relay, '/v1/x', { ...post, body: Buffer.alloc(1001) })).code).toBe('body_too_large')
      expect(pair.upstream.seen.filter(({ request }) => request.complete)).toHaveLength(1)
    },
  )

  test('an upload that stalls, or drips for too long, is a 408', async () => {
    pair.upstream.handle = readThenReply
    const post = { method: 'POST', headers: await bearer() }
    const uploads = [begin(pair.relay, '/v1/x', post), begin(pair.relay, '/v1/x', post)]
    for (const upload of uploads) upload.write('{')
    const drip = setInterval(() => uploads[1].write(' '), 100)
    const replies = await Promise.all(uploads.map(({ reply }) => reply)).finally(() => clearInterval(drip))
    expect(replies.map(({ statusCode }) => statusCode)).toEqual([408, 408])
    await expect.poll(() => pair.upstream.seen.map(({ closed }) => closed)).toEqual([true, true])
  })

  test('a reader that never reads is dropped, and can tell', async () => {
    pair.upstream.handle = (_, response) => flood(response)
    const response = await open(pair.relay, '/v1/x', { headers: await bearer() })
    await expect.poll(() => pair.upstream.seen[0].closed).toBe(true)
    expect(await follow(response).ending).toBe('aborted')
  })
})
