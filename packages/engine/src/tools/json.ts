export type JsonObject = Record<string, unknown>

/** A number that was kept as `JSON.rawJSON` is not an object, though JavaScript takes it for one. */
export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
}
