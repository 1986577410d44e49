export const formatCount = new Intl.NumberFormat().format

const usualCost = new Intl.NumberFormat(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 4 })
const largeCost = new Intl.NumberFormat(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 2 })
const smallCost = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 2 })

/** Prices are in whatever currency the operator wrote them in, so no sign is shown. No cost is rounded to nothing. */
export function formatCost(cost: number): string {
  if (cost >= 1) return largeCost.format(cost)
  return (cost > 0 && cost < 0.01 ? smallCost : usualCost).format(cost)
}

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`
}

export function formatTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}
