import { chromium } from 'playwright-core'
import { findProgram } from '../support/needs.ts'

/** The tests' own servers under another name, which makes a page as insecure as one on an intranet's plain HTTP. */
export const PLAIN_HOST = 'intranet.test'

const DISABLED_FEATURES = [
  // Each window would render two pages for its address bar, which takes longer than rendering the chat.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // The flag replaces Playwright's own, from which these keep the browser off the network and steady under automation.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
]

/** The headless shell is Chromium without its windows, and takes a third less CPU. */
export function findChromium() {
  return findProgram(['chromium-headless-shell', 'chromium'])
}

export function launch(executablePath) {
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update']
  args.push(`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`)
  return chromium.launch({ executablePath, args: [...args, `--disable-features=${DISABLED_FEATURES}`] })
}

/** The chat in one tab, driven by the names that a person or a screen reader meets. */
export function chatIn(page) {
  const button = (name) => page.getByRole('button', { name, exact: true })
  return {
    page,
    button,
    box: page.getByRole('textbox', { name: 'Ask anything' }),
    model: page.getByRole('combobox', { name: 'Model' }),
    async ask(message) {
      await button('Send').waitFor()
      await this.box.fill(message)
      await this.box.press('Enter')
    },
    /** The first rating asks whether to share it. */
    async rateFirst(name) {
      await button(name).click()
      await button('Share and rate').click()
    },
    /** `page.route` resolves a moment before it takes hold, so this waits until it catches a request. */
    async route(...route) {
      await page.route(...route)
      await page.route('**/caught', (probe) => probe.fulfill({ status: 204 }))
      while ((await page.evaluate(() => fetch('/caught').then(({ status }) => status))) !== 204);
    },
    questions: () => page.locator('.bubble').allTextContents(),
    answers: () =>
      page
        .locator('.answer')
        .evaluateAll((answers) =>
          answers.map((answer) =>
            [...answer.querySelectorAll(':scope > .markdown')].map((part) => part.textContent).join(''),
          ),
        ),
    titles: () => page.getByRole('navigation', { name: 'Chats' }).getByRole('link').allTextContents(),
    see: (text) => page.getByText(text).first().waitFor(),
    /** Waits until this many answers have ended. */
    ended: (count = 1) =>
      button('Regenerate')
        .nth(count - 1)
        .waitFor(),
  }
}
