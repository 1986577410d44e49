import { Marked } from 'marked'
import { paragraph, type Reading } from '../blocks.ts'
import { readHtml } from './html.ts'

const HTML_TAG =
  /^<(!--|\/?(a|abbr|b|blockquote|br|caption|center|code|dd|del|details|div|dl|dt|em|figcaption|figure|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|picture|pre|s|section|small|source|span|strike|strong|sub|summary|sup|table|tbody|td|tfoot|th|thead|tr|u|ul)[\s/>]|script[^>]*>.*<\/script>|style[^>]*>.*<\/style>)/is

const markdown = new Marked({
  renderer: {
    // People write placeholders such as <your name>, which an HTML parser would drop.
    html: ({ text }) => (HTML_TAG.test(text.trimStart()) ? text : text.replaceAll('<', '&lt;')),
  },
  tokenizer: {
    // A footnote of one word would be taken for a link's definition.
    def: (source) => (source.startsWith('[^') ? undefined : false),
    // One tilde means "about" far more often than it crosses out.
    del: (source) => (source.startsWith('~~') ? false : undefined),
  },
})

export function readMarkdown(text: string): Reading {
  const [whole = '', frontMatter = ''] = /^---\n([\w-]+:.*?\n)---(?:\n|$)/s.exec(text) ?? []
  const title = /^title: *(["']?)(.+)\1$/m.exec(frontMatter)?.[2] ?? ''
  return { title, blocks: readHtml(markdown.parse(text.slice(whole.length), { async: false })).blocks }
}

export function readPlainText(text: string): Reading {
  return { title: '', blocks: text.split(/\n(?:[ \t]*\n)+/).map(paragraph) }
}
