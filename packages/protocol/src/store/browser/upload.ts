import type { Upload } from '../outbox.ts'

/** `fetch` reports no upload progress, so a question with files goes by `XMLHttpRequest`. Its reply must be text. */
export const uploadWithProgress: Upload = (onProgress) => (url, init) =>
  new Promise((resolve, reject) => {
    const request = new XMLHttpRequest()
    request.open(init?.method ?? 'POST', String(url))
    new Headers(init?.headers).forEach((value, name) => void request.setRequestHeader(name, value))
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total)

    const body = new ReadableStream<Uint8Array>({
      start(controller) {
        let passedOn = 0
        request.onprogress = () => {
          controller.enqueue(new TextEncoder().encode(request.responseText.slice(passedOn)))
          passedOn = request.responseText.length
        }
        request.onload = () => controller.close()
        request.onerror = request.onabort = () => {
          const failure = new TypeError('The request failed.')
          controller.error(failure)
          reject(failure)
        }
      },
    })
    request.onreadystatechange = () => {
      if (request.readyState !== request.HEADERS_RECEIVED) return
      const headers = ['content-type', 'retry-after'].map((name) => [name, request.getResponseHeader(name) ?? ''])
      resolve(new Response(body, { status: request.status, headers: Object.fromEntries(headers) }))
    }
    if (init?.signal?.aborted) return reject(init.signal.reason)
    init?.signal?.addEventListener('abort', () => request.abort())
    request.send(init?.body as string)
  })
