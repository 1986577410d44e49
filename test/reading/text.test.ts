import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { cutPassages, lines, read } from './read.ts'

const german = 'Name;Ort;Preis\r\nMüller;Köln;1.234,50 €\r\n'
const rows = ['| Name | Ort | Preis |', '| Müller | Köln | 1.234,50 € |']
test.for([
  ['UTF-8 with a mark', `\ufeff${german}`, rows],
  ['Windows-1252', Buffer.from(german.replace('€', '\x80'), 'latin1'), rows],
  [
    'Windows-1252 with one such character',
    Buffer.from('item,price\ntea,£5\n', 'latin1'),
    ['| item | price |', '| tea | £5 |'],
  ],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${german.replaceAll(';', '\t')}`, 'utf16le'), rows],
  ['big-endian UTF-16', Buffer.from(`\ufeff${german}`, 'utf16le').swap16(), rows],
  [
    'Shift_JIS',
    Buffer.from('96bc914f2c95948f900d0a8e5293632c89638bc687400d0a', 'hex'),
    ['| 名前 | 部署 |', '| 山田 | 営業① |'],
  ],
  ['Windows-1252 that looks like Russian', Buffer.from('a,b\ncafé,1\n', 'latin1'), ['| a | b |', '| café | 1 |']],
  [
    'Windows-1252 that looks like Chinese',
    Buffer.from('t,v\nroom,20°C\nsize,5 m²', 'latin1'),
    ['| t | v |', '| room | 20°C |', '| size | 5 m² |'],
  ],
  [
    'Windows-1250',
    Buffer.from('imi\xea;miasto\n\xa3ukasz;\xa3\xf3d\x9f\nMa\xb3gorzata;Gda\xf1sk', 'latin1'),
    ['| imię | miasto |', '| Łukasz | Łódź |', '| Małgorzata | Gdańsk |'],
  ],
  ['a code fence around it', `\`\`\`csv\n${german}\`\`\`\n`, rows],
  ['a stray NUL', `${german}${'\n'.repeat(99)}\0`, rows],
  [
    'a NUL that looks like UTF-16',
    'name,city,amount\nMüller\0,Köln,1234.50\nZoë,São Paulo,99.00\n',
    ['| name | city | amount |', '| Müller | Köln | 1234.50 |', '| Zoë | São Paulo | 99.00 |'],
  ],
  ['a line about the export', `Period:;2024-03\n${german}`, ['Period: 2024-03', ...rows]],
  ['a header of two rows', `Person;;Kosten\n${german}`, ['| Person / Name | Ort | Kosten / Preis |', rows[1]]],
  ['one column with decimal commas', 'Betrag\n1,50\n1.200,00 €\n', ['Betrag', '1,50', '1.200,00 €']],
  ['a row of units', 'Item,Weight\n,kg\nBox,5', ['| Item | Weight / kg |', '| Box | 5 |']],
  ['a row of currencies', 'Item,Net,Tax\n,EUR,%\nBox,5,19', ['| Item | Net / EUR | Tax / % |', '| Box | 5 | 19 |']],
  [
    'a header of two rows beside its labels',
    ',2023,2024\n,Actual,Plan\nBox,5,6',
    ['|  | 2023 / Actual | 2024 / Plan |', '| Box | 5 | 6 |'],
  ],
  [
    'a first record with no first value',
    'Name,City,Age\n,Oslo,unknown\nBo,Rome,42',
    ['| Name | City | Age |', '|  | Oslo | unknown |', '| Bo | Rome | 42 |'],
  ],
  ['a first record with only a word', 'Name,Score\n,absent\nBo,5', ['| Name | Score |', '|  | absent |', '| Bo | 5 |']],
  ['Mac Roman', Buffer.from('Name;Ort;Preis\rM\x9fller;K\x9aln;1.234,50 \xdb\r\n', 'latin1'), rows],
  [
    'code page 850',
    Buffer.from('Name;Ort\r\nM\x81ller;K\x94ln\r\n', 'latin1'),
    ['| Name | Ort |', '| Müller | Köln |'],
  ],
  [
    'code page 850 with one such character',
    Buffer.from('item,price\r\ntea,\x9c5\r\n', 'latin1'),
    ['| item | price |', '| tea | £5 |'],
  ],
  ['a line that names the delimiter', `sep=;\r\n${german}`, rows],
  ['a title and blank rows', `Prices;;\n;;\n${german.replace('\r\n', '\n;;\n')}`, ['Prices', ...rows]],
])('reads a CSV: %s', async ([, bytes, expected]) => expect(await lines('list.csv', bytes)).toEqual(expected))

test('reads a short text the same wherever a stray NUL stands', async () => {
  for (const text of [
    'Müller, Köln\n',
    'name,city,amount\nMüller,Köln,1234.50\nZoë,São Paulo,99.00\n',
    'Room 12, floor 3',
  ]) {
    const clean = await read('a.txt', Buffer.from(text, 'latin1'))
    for (let at = 0; at <= text.length; at++)
      expect(await read('a.txt', Buffer.from(`${text.slice(0, at)}\0${text.slice(at)}`, 'latin1'))).toEqual(clean)
  }
})

test.for(['Müller, Köln', 'Отпуск 28 дней, form HR-1'])('reads UTF-16 with no mark: %s', async (text) => {
  expect(await lines('a.txt', Buffer.from(text, 'utf16le'))).toEqual([text])
})

test('finds the encoding where the first accent comes late', async () => {
  const text = `${'plain words\n'.repeat(30_000)}café`
  for (const encoding of ['utf8', 'latin1'])
    expect((await lines('a.txt', Buffer.from(text, encoding))).at(-1)).toBe('café')
})

test('any cells come back from a CSV, each row with the header', async () => {
  const cell = fc.stringMatching(/^[a-zé]([a-z,;" ]{0,8}[a-z])?$/).map((text) => text.replace(/ +/g, ' '))
  const table = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 120, size: 'max' })
  const property = fc.asyncProperty(table, fc.constantFrom(',', ';', '\t'), async (body, delimiter) => {
    const quoted = [['Item', 'Place', 'Owner'], ...body].map((row) =>
      row.map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter),
    )
    const passages = [...cutPassages(await read('a.csv', quoted.join('\r\n')))].map(({ text }) => text.split('\n'))
    for (const [first] of passages) expect(first).toBe('| Item | Place | Owner |')
    expect(passages.flatMap((rest) => rest.slice(1))).toEqual(body.map((row) => `| ${row.join(' | ')} |`))
  })
  await fc.assert(property, { numRuns: 20 })
})

test.for(['page.html', 'page.md'])('keeps the meaning of markup in %s', async (name) => {
  const html = `<p>$25<sup>1</sup> and 10<sup>6</sup>, <del>40</del><ins>35</ins> hours, <a href="https://example.com/a">the form</a></p>
<script>hidden()</script>
<ol start="3"><li>Third<ul><li>Inner</li></ul></li><li>Fourth</li></ol>
<table><tr><th rowspan="2">Team</th><th colspan="2">Days</th></tr><tr><th>Min</th><th>Max</th></tr>
<tr><td rowspan="2"><p>Sales</p></td><td>1</td><td>2</td></tr><tr><td>3</td><td><p>4</p><p>5</p></td></tr></table>`
  expect(await lines(name, html)).toEqual([
    '$25^1 and 10^6, ~~40~~35 hours, [the form](https://example.com/a)',
    ...['3. Third', '  - Inner', '4. Fourth'],
    ...['| Team | Days / Min | Days / Max |', '| Sales | 1 | 2 |', '| Sales | 3 | 4 5 |'],
  ])
})

test('reads Markdown as its author meant it', async () => {
  const text =
    '---\ntitle: "Guide"\n---\nThe `cli` *tool*\n===\n\nType <your name>, ~5 to ~8[^1]\n\n```\n# code\n```\n\n[^1]: Roughly'
  expect((await read('a.md', text)).title).toBe('Guide')
  expect(await lines('a.md', text)).toEqual([
    '# The cli tool',
    'Type <your name>, ~5 to ~8[^1]',
    '```',
    '# code',
    '```',
    '[^1]: Roughly',
  ])
})

/** As Windows saves it, in a code page of one byte for each character. */
function saved(text, encoding) {
  const alphabet = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte))
  return Buffer.from([...text].map((character) => alphabet.indexOf(character)))
}

const MEMOS = [
  [
    'windows-1254',
    'Çalışanların yıllık izin süresi yirmi beş gündür. İzin başvuruları değerlendirilmek üzere müdürlüğe yazılı olarak yapılır ve sonuç çalışana üç gün içinde bildirilir.',
  ],
  [
    'windows-1257',
    'Darbuotojų kasmetinės atostogos trunka dvidešimt penkias dienas. Prašymą reikia įteikti skyriaus vedėjui, kuris jį peržiūri ir praneša sprendimą iki mėnesio pabaigos.',
  ],
  [
    'windows-1250',
    'Zaměstnanci mají nárok na pětadvacet dnů dovolené. Žádost předkládají vedoucímu oddělení, který ji schválí nejpozději do tří týdnů.',
  ],
  ['windows-1251', 'Ежегодный отпуск сотрудников составляет двадцать восемь дней.'],
  ['ibm866', 'Ежегодный отпуск сотрудников составляет двадцать восемь дней.'],
  ['windows-1253', 'Η ετήσια άδεια των εργαζομένων είναι είκοσι πέντε ημέρες.'],
  ['windows-874', 'พนักงานมีสิทธิลาพักร้อนปีละสิบวันทำการ'],
  [
    'windows-1252',
    'Les salariés bénéficient de congés payés dès leur arrivée. La demande doit être déposée à l’accueil, où elle sera étudiée après réception.',
  ],
]

test.for(MEMOS)('reads %s', async ([encoding, text]) => {
  expect(await lines('memo.txt', saved(text, encoding))).toEqual([text])
})

test('gives the right letters or a warning, however few are outside ASCII', async () => {
  for (const [encoding, memo] of MEMOS) {
    const words = memo.split(' ')
    for (const text of words.flatMap((word, at) => [`Signed by ${word}`, words.slice(0, at + 1).join(' ')])) {
      const { blocks, warning } = await read('memo.txt', saved(text, encoding))
      if (blocks[0].text !== text) expect(warning, text).toMatch(/guessed to be .* Save it as UTF-8/)
    }
  }
  expect((await read('memo.txt', saved(MEMOS[3][1], 'windows-1251'))).warning).toBeUndefined()
})

test('does not trust a reading that is garbled', async () => {
  const { blocks, warning } = await read(
    'a.txt',
    Buffer.from('838183668342834182aa8ca982c282a982e882dc82b982f1', 'hex'),
  )
  expect(warning ?? blocks[0].text).toMatch(/guessed|メディアが見つかりません/)
})

test('takes the encoding that a page declares', async () => {
  const page = saved('<meta charset="windows-1254"><p>Iğdır</p>', 'windows-1254')
  expect(await read('page.html', page)).toMatchObject({ blocks: [{ text: 'Iğdır' }], warning: undefined })
})

test('reads UTF-8 that was cut within a letter, and says so', async () => {
  const { blocks, warning } = await read('memo.txt', Buffer.from(`${MEMOS[0][1]} ş`).subarray(0, -1))
  expect([blocks[0].text, warning]).toEqual([`${MEMOS[0][1]} \ufffd`, expect.stringContaining('not valid')])
})
