import { findConnection } from '../connection.ts'
import { diagnoseCut, diagnoseIdle, diagnosePace } from '../doctor/diagnoses.ts'
import { probe } from '../doctor/probe.ts'
import { report } from '../findings.ts'

export async function doctor(url: string, { seconds }: { seconds?: number }): Promise<void> {
  const connection = findConnection(url)
  const leaving = new AbortController()
  const pace = probe(connection, { test: 'pace' }, leaving.signal)
  const cut = probe(connection, { test: 'cut' }, leaving.signal)
  const idle = probe(connection, { test: 'idle', ...(seconds && { seconds: String(seconds) }) }, leaving.signal)
  // If the server cannot be reached, all three probes fail alike, and only the first is reported.
  void Promise.allSettled([cut, idle])
  try {
    report(diagnosePace(await pace))
    report([diagnoseCut(await cut)])
    if (process.stderr.isTTY) console.error('Holding a quiet stream open…')
    report([diagnoseIdle(await idle)])
  } finally {
    leaving.abort()
  }
}
