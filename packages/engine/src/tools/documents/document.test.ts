import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseDocument } from './document.ts'

const parse = (path, text) => parseDocument(path, Buffer.from(text))

test('Markdown is divided at its headings, and not at comments in code', () => {
  const text =
    '---\ntitle: "Guide"\n---\nIntro\n\nSetup\n-----\n\n```sh\n# install\n```\n\n### Linux ##\n\nUse apt.\n\n## Empty\n'
  expect(parse('a.md', text)).toEqual({
    title: 'Guide',
    passages: [
      { section: '', text: 'Intro' },
      { section: 'Setup', text: '```sh\n# install\n```' },
      { section: 'Setup > Linux', text: 'Use apt.' },
      { section: 'Empty', text: 'Empty' },
    ],
  })
})

test('HTML gives the text that a reader sees', () => {
  const html = `<title>Fees &amp; terms</title><style>p { color: red }</style><nav><h2>Menu</h2></nav>
    <h2>Re<b>turns</b></h2><p>Within
      30&nbsp;days.<script>track()</script><!-- draft --><p>Caf&eacute;<br>open
    <table><tr><td>a<td>b</table>`
  expect(parse('a.html', html)).toEqual({
    title: 'Fees & terms',
    passages: [{ section: 'Returns', text: 'Within 30 days.\n\nCafé\nopen\n\na | b |' }],
  })
})

test('a document without a title goes by its file name', () => {
  expect(parse('notes/Opening hours.txt', '# not a heading').title).toBe('Opening hours')
})

test('passages hold all of any text, and no cut splits a character', async () => {
  const unit = fc.constantFrom('🙂'.repeat(150), 'word', ' ', '. ', '。', '\n', '\n\n', 'x')
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 100, size: 'max' }), (text) => {
      const { title, passages } = parse('a.md', `# x${'🙂'.repeat(200)}\n\nstart ${text}`)
      const texts = passages.map((passage) => passage.text)
      expect(texts.join('').replace(/\s/g, '')).toBe(`start${text.replace(/\s/g, '')}`)
      expect([title, ...texts].every((piece) => piece.isWellFormed() && piece.length <= 1200)).toBe(true)
    }),
  )
})

test('trailing spaces, CRLF and terminal colours change nothing', () => {
  const text = '---\ntitle: Guide\n---\n# Setup\n\nUse apt.\n'
  const saved = text.replaceAll('\n', '  \r\n').replace('Use', '\u001b[32mUse\u001b[0m')
  expect(parse('a.md', saved)).toEqual(parse('a.md', text))
})

test('HTML may be long, but not endlessly deep', () => {
  expect(parse('a.html', '<p>one<br><img><svg><path/></svg>'.repeat(6000)).passages[0].text).toMatch(/^one\n\none/)
  expect(() => parse('a.html', '<div>'.repeat(6000))).toThrow('more than 5000 tags open')
})

test('a table loses its padding, and code keeps it', () => {
  const { passages } = parse('a.md', '| key    |\n| ------ |\n\n```\n|  x\n```')
  expect(passages[0].text).toBe('| key |\n| --- |\n\n```\n|  x\n```')
})

test.each([
  ['The `millrace` command', 'The millrace command'],
  ['**Bold _and_ [linked](a.md)** \\#1', 'Bold and linked #1'],
  ['`__init__`, snake_case_name and 2 * 3 * 4', '__init__, snake_case_name and 2 * 3 * 4'],
])('the heading %s is the title %s', (heading, title) => {
  expect(parse('a.md', `# ${heading}\n\nText`).title).toBe(title)
})
