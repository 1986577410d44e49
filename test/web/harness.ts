import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { chatIn, findChromium, launch } from './browser.ts'

const chromium = findChromium()

/** A suite that needs Chromium. `newProfile()` gives a browser profile, whose tabs share their storage. */
export function describeInChromium(name, define) {
  describe.skipIf(!chromium)(`${name} (in Chromium)`, () => {
    let browser
    beforeAll(async () => {
      browser = await launch(chromium)
    })
    afterAll(() => browser?.close())

    async function newProfile(options) {
      const context = await browser.newContext({ reducedMotion: 'reduce', ...options })
      const faults = []
      context.on('weberror', (error) => faults.push(error.error().message))
      context.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()))
      onTestFinished(async () => {
        await context.close()
        expect(faults).toEqual([])
      })
      return {
        context,
        async open(url) {
          const page = await context.newPage()
          await page.goto(url)
          return chatIn(page)
        },
      }
    }

    /** A new user, signed in by a link. */
    async function openChat(stack, options) {
      const [user, profile] = await Promise.all([stack.user(), newProfile(options)])
      const chat = await profile.open(`${stack.url}/#token=${user.token}`)
      await chat.model.waitFor()
      return { ...chat, ...profile, user }
    }

    define({ newProfile, openChat })
  })
}

/** Drags files, given by their paths and contents, from the disk into the page. A path with a slash makes a folder. */
export async function dropFiles(page, contents) {
  const folder = makeFolder(contents)
  onTestFinished(folder.close)
  const files = readdirSync(folder.path).map((name) => join(folder.path, name))
  const devtools = await page.context().newCDPSession(page)
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', {
      type,
      x: 340,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    })
}

/** The provider's next reply, for a test to write step by step. */
export function holdReply({ provider }) {
  return new Promise((resolve) => {
    provider.script = resolve
  })
}

/** Asks in the page, and resolves with the provider's reply, still unwritten. */
export async function askInPage(stack, chat, message) {
  const reply = holdReply(stack)
  await chat.ask(message)
  return reply
}
