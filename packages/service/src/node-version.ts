const oldestMajor = 22
const oldestMinor = 19

/** Call it before any library is imported: on an older Node, some fail to load and one crashes the process. */
export function requireRecentNode(): void {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major > oldestMajor || (major === oldestMajor && minor >= oldestMinor)) return
  console.error(`Millrace needs Node ${oldestMajor}.${oldestMinor} or newer, and this is ${process.versions.node}.`)
  process.exit(1)
}
