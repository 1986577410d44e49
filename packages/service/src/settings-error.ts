import { readFileSync } from 'node:fs'

/** A setting that a program cannot start with. The message is one line, and names the setting. */
export class SettingsError extends Error {
  override name = 'SettingsError'
}

/** Reads the file that a setting points at. */
export function readSettingFile(setting: string, path: string): Buffer {
  try {
    return readFileSync(path)
  } catch (error) {
    // A path with line breaks is a key that was pasted in place of its file's name.
    const shown = path.includes('\n') ? 'a file by that name' : path
    throw new SettingsError(`${setting}: cannot read ${shown} (${(error as NodeJS.ErrnoException).code})`)
  }
}
