const PREFIXES = { message: 'msg', reasoning: 'rs', function_call: 'fc' }

export function responseId(answerId: string): string {
  return `resp_${answerId}`
}

export function answerIdOfResponse(id: string): string | undefined {
  return /^resp_([0-9a-f]{1,64})$/.exec(id)?.[1]
}

/** Clients refer to an item by its id alone, so the id says where the item is. */
export function itemId(type: keyof typeof PREFIXES, answerId: string, index: number): string {
  return `${PREFIXES[type]}_${answerId}_${index}`
}

export function answerIdOfItem(id: string): string | undefined {
  return /^[a-z]+_([0-9a-f]{1,64})_\d+$/.exec(id)?.[1]
}
