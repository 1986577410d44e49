// How smoothly the web chat shows a long answer: node test/web/measure-long-answers.ts [tokens] [shape]
import { setTimeout as sleep } from 'node:timers/promises'
import { startStack } from '../support/stack.ts'
import { chatIn, findChromium, launch } from './browser.ts'

const TOKENS_PER_SECOND = 2000
const tokens = Number(process.argv[2] ?? 20_000)
const sentence = (n) => `Step ${n} moves the **water** past the \`wheel\` and on to the mill. `
const code = (n) => `const flow${n} = measure('race', ${n}) // litres\n`
const row = (n) => `| ${n} | **wheel** ${n} | turns the \`stone\` slowly |\n`
const TABLE = '| No. | Part | Does |\n|---|---|---|\n'

/** How each shape starts, and its nth piece. */
const shapes = {
  mixed: [
    '',
    (n) =>
      `## Part ${n}\n\n${sentence(n).repeat(4)}\n\n- a\n- b\n\n\`\`\`js\n${code(n).repeat(4)}\`\`\`\n\n${TABLE}${row(n)}\n`,
  ],
  code: ['```js\n', code],
  list: ['', (n) => `${n}. ${sentence(n)}\n`],
  table: [TABLE, row],
  paragraph: ['', sentence],
}

/** Four characters count as a token. */
async function stream(reply, [start, piece]) {
  let text = start
  for (let n = 1; text.length < tokens * 4; n++) text += piece(n)
  const pieces = text.match(/.{1,4}/gs)
  while (pieces.length > 0) {
    reply.text(...pieces.splice(0, TOKENS_PER_SECOND / 50))
    await sleep(20)
  }
  reply.finish()
}

/** The page's main-thread tasks during `action`, in CPU time, which other load on the machine hardly changes. */
async function measure(page, action) {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', '__metadata'] })
  await action()
  await page.locator('.answer-usage').waitFor()
  await page.waitForFunction(() => !document.querySelector('.answer > [aria-busy]'), null, { polling: 500 })
  await sleep(1000)
  const { traceEvents } = JSON.parse(await browser.stopTracing())
  const mainThreads = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(({ tid }) => tid)
  const tasks = traceEvents.filter(({ name, tid }) => name === 'RunTask' && mainThreads.includes(tid))
  const times = tasks.map(({ tdur = 0 }) => tdur / 1000).sort((a, b) => b - a)
  const total = times.reduce((sum, time) => sum + time)
  return {
    'over 50 ms': times.filter((time) => time > 50).length,
    'longest, ms': Math.round(times[0]),
    'in all, ms': Math.round(total),
  }
}

const stack = await startStack()
const browser = await launch(findChromium())
const results = {}
try {
  for (const name of process.argv[3] ? [process.argv[3]] : Object.keys(shapes)) {
    const page = await browser.newPage()
    await page.goto(`${stack.url}/#token=${(await stack.user()).token}`)
    await page.getByRole('combobox').waitFor()
    const written = new Promise((resolve) => {
      stack.provider.script = (reply) => resolve(stream(reply, shapes[name]))
    })
    results[`${name}, streaming`] = await measure(page, () =>
      Promise.all([chatIn(page).ask('Write at length'), written]),
    )
    results[`${name}, reloaded`] = await measure(page, () => page.reload())
    await page.close()
  }
  console.table(results)
} finally {
  await browser.close()
  await stack.close()
}
