const SHORTEST_GAP_MS = 30

/**
 * Wraps `paint` so that a burst of calls becomes one, at the next frame. After each paint it rests for three times as
 * long as that frame took, so most of the main thread stays free however large the answer or slow the device.
 */
export function paced(paint: () => void): () => void {
  let busy = false
  let wanted = false

  function request(): void {
    wanted = true
    if (busy) return
    busy = true
    requestAnimationFrame(() => {
      const started = performance.now()
      wanted = false
      paint()
      // A timer that is set during a frame fires after that frame's layout.
      setTimeout(() => setTimeout(rested, Math.max(SHORTEST_GAP_MS, 3 * (performance.now() - started))))
    })
  }

  function rested(): void {
    busy = false
    if (wanted) request()
  }

  return request
}
