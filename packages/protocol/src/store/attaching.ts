import type { ReadonlySignal } from '@preact/signals-core'
import type { Draft, Drafts } from './drafts.ts'
import { type FileRef, type Files, faultOf, faultOfContent } from './files.ts'

interface Parts {
  drafts: Drafts
  files: Files
}

/** Adds files to a chat's draft, and takes out again those that the server would refuse. The chat's id may change meanwhile. */
export async function attachFiles(parts: Parts, chatId: ReadonlySignal<string>, added: File[]): Promise<void> {
  const { drafts, files } = parts
  const draft = (): Draft => drafts.question(chatId.value)
  const problem = faultOf([...draft().files, ...added])
  drafts.changeQuestion(chatId.value, { problem })
  if (problem) return
  // They are listed before they are read, so that a quick Send cannot leave one behind.
  const kept = added.map((file) => ({ file, ref: files.keep(file) }))
  drafts.changeQuestion(chatId.value, { files: [...draft().files, ...kept.map(({ ref }) => ref)] })
  for (const { file, ref } of kept) {
    const fault = await faultOfContent(file)
    if (!fault || !draft().files.includes(ref)) continue
    detachFile(parts, chatId.value, ref)
    drafts.changeQuestion(chatId.value, { problem: `${draft().problem ?? ''} ${fault}`.trim() })
  }
}

export function detachFile({ drafts, files }: Parts, chatId: string, file: FileRef): void {
  drafts.changeQuestion(chatId, { files: drafts.question(chatId).files.filter((one) => one !== file) })
  files.drop([file])
}
