/**
 * What models write when they are asked to go on. Each way takes `start`, with which the reply was told to start, and
 * the right text as `written` and `rest`.
 */
export const followingWays = {
  exact: ({ start, rest }) => start + rest,
  preface: ({ start, rest }) => `Sorry about that! Here is the rest:\n\n${start}${rest}`,
  thought: ({ start, rest }) => `<think>I must begin with ${start} and go on.</think>\n${start}${rest}`,
}

export const strayingWays = {
  noMarker: ({ rest }) => rest,
  prefaceOnly: ({ rest }) => `Continuing: ${rest}`,
  lastWord: ({ written, rest }) => /\S*\s*$/.exec(written)[0] + rest,
  restartsRow: ({ written, rest }) => written.slice(written.lastIndexOf('\n') + 1) + rest,
  reopensFence: ({ rest }) => `\`\`\`\n${rest}`,
  dropsSpace: ({ rest }) => rest.trimStart(),
  afresh: ({ written, rest }) => written + rest,
  afreshOnNewLine: ({ written, rest }) => `\n${written}${rest}`,
  silent: () => '',
  onlyRepeats: ({ start }) => `${start}\n`,
  echoesTags: ({ start, rest }) => `<start>${start}</start>${rest}`,
  wrapsInTags: ({ start, rest }) => `<start>${start}${rest}</start>`,
  wrapsInFence: ({ start, rest }) => `\`\`\`\`\`\n${start}${rest}\n\`\`\`\`\``,
  quotes: ({ start, rest }) => `"${start}${rest}"`,
}

/** Lines that repeat exactly, so that a right continuation looks like a repeat. */
export const ROWS = [
  "INSERT INTO mills (name, wheels) VALUES ('old', 1);\n",
  '| 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 |\n',
  '{"level":"info","msg":"turning"}\n',
  '水車は川のそばで回る。',
  '🙂🙃',
  '-',
]
