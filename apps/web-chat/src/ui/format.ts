export const formatCount = new Intl.NumberFormat().format

/** Prices are in whatever currency the operator wrote them in, so no sign is shown. */
export const formatCost = new Intl.NumberFormat(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 4 })
  .format

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`
}
