import { chromium } from 'playwright-core'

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

export function launch(executablePath) {
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update']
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
