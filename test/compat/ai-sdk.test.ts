import { describeEachStore } from '../support/stores.ts'
import { testAnswers } from './ai-sdk/answers.ts'
import { testCalls } from './ai-sdk/calls.ts'
import { testHistory } from './ai-sdk/history.ts'
import { useShop } from './support.ts'

// The subjects share one stack, since starting it takes longer than their tests.
describeEachStore('the AI SDK', (start) => {
  const shop = useShop(start)
  testAnswers(shop)
  testCalls(shop)
  testHistory(shop)
})
