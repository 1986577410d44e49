import { hash } from 'node:crypto'

// The page to which a browser returns from a tool server's sign-in. It has no token, so it cannot finish the sign-in.
// It hands its query to something that has one: an open chat of the same origin, the web chat, or the user's clipboard.

const script = `
const callback = location.search.slice(1)
const [status, help, link, code] = ['h1', 'div', 'a', 'textarea'].map((name) => document.querySelector(name))
history.replaceState(null, '', location.pathname)
code.value = callback
code.onfocus = () => code.select()
link.hash = new URLSearchParams({ 'tool-sign-in': callback })
const channel = new BroadcastChannel('millrace.tool-sign-in')
channel.onmessage = ({ data }) => {
  if (data.finished !== callback) return
  status.textContent = 'Done. You can close this page.'
  help.hidden = true
}
channel.postMessage({ callback })
`

const style = `
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
main { max-width: 32rem; margin: 15vh auto; padding: 0 1rem }
h1 { font-size: 1.4rem }
textarea { box-sizing: border-box; width: 100% }
`

const allow = (text: string): string => `'sha256-${hash('sha256', text, 'base64')}'`

export const signInPageHeaders = {
  'Content-Security-Policy': `default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}; base-uri 'none'; frame-ancestors 'none'`,
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
}

/** Nothing of the request is written into it. Its link leads to where the web chat is, or the library's host. */
export const signInPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Finish signing in</title>
<style>${style}</style>
<main>
<h1 role="status">One step is left</h1>
<div>
<p><a href="../../">Finish in the chat</a></p>
<p><label for="code">Or paste this where you asked your question. Give it to nobody else: it opens your account.</label></p>
<textarea id="code" rows="4" readonly></textarea>
</div>
</main>
<script type="module">${script}</script>
</html>
`
