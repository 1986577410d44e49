import { oneLine } from './terminal/printable.ts'

/** One line of what `check` or `doctor` reports. */
export interface Finding {
  name: string
  ok: boolean
  detail: string
  fix?: string | undefined
}

/** Prints findings, and makes the command fail if any of them is a fault. */
export function report(findings: Finding[]): void {
  for (const { name, ok, detail, fix } of findings) {
    console.log(`${ok ? 'ok   ' : 'FAULT'} ${oneLine(`${name}: ${detail}`)}`)
    if (ok) continue
    if (fix) console.log(`      Fix: ${fix}`)
    process.exitCode = 1
  }
}

/** Prints lines of the log as words. */
export function reportNotes(logLines: string[]): void {
  for (const line of logLines) {
    const { level: _level, time: _time, name: _name, msg, err, ...fields } = JSON.parse(line)
    // A tool server's problem is a finding already.
    if (fields.toolServer) continue
    console.log(`note  ${oneLine([msg, ...Object.values(fields), err?.message].filter(Boolean).join(': '))}`)
  }
}
