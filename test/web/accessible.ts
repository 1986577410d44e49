import axeCore from 'axe-core'
import { expect } from 'vitest'

/** axe finds nothing serious in the page as it stands, and nothing pushes it sideways. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axeCore.source)
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }))
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
  expect(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([])
  const overflows = (boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth)
  expect(await page.locator('html, .scroller, .page').evaluateAll(overflows)).toBe(false)
}
