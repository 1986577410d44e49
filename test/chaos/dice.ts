import { hash } from 'node:crypto'

/** Random choices that depend only on the given names, and so not on the order in which things happen. */
export function createDice(...names) {
  let throws = 0
  const fraction = () => hash('sha1', JSON.stringify([names, throws++]), 'buffer').readUInt32BE() / 2 ** 32
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1))
  return {
    between,
    chance: (share) => fraction() < share,
    pick: (choices) => choices[between(0, choices.length - 1)],
    shuffle: (items) =>
      items
        .map((item) => ({ item, order: fraction() }))
        .sort((a, b) => a.order - b.order)
        .map(({ item }) => item),
  }
}
