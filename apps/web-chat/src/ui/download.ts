export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** Hands the bytes to the browser as they come. It keeps them outside the page's memory, and on disk if they are many. */
export async function downloadStream(
  bytes: ReadableStream<Uint8Array>,
  name: string,
  onProgress: (size: number) => void,
): Promise<void> {
  let size = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length
      onProgress(size)
      controller.enqueue(chunk)
    },
  })
  download(await new Response(bytes.pipeThrough(counter)).blob(), name)
}
