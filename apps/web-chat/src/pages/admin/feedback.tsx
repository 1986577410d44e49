import type { RatedAnswer } from '@millrace/protocol/client'
import { MessageSquareText, ThumbsDown, ThumbsUp } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Markdown } from '../../markdown/markdown.tsx'
import { useStore } from '../../ui/chat-context.ts'
import { Fold } from '../../ui/fold.tsx'
import { formatTime } from '../../ui/format.ts'
import { Select } from '../parts.tsx'
import { DayFields, type Days } from './days.tsx'
import { Paged } from './paged.tsx'
import { UserLink } from './users.tsx'

const RATINGS = { '': 'All', down: 'Bad answers', up: 'Good answers' }
const QUESTION_SHOWN = 300

export function Feedback(): VNode {
  const { admin } = useStore().client
  const [days, setDays] = useState<Days>({})
  const [rating, setRating] = useState<keyof typeof RATINGS>('')
  return (
    <>
      <div class="filters">
        <DayFields days={days} onChange={setDays} />
        <Select label="Rating" value={rating} options={RATINGS} onChange={setRating} />
      </div>
      <Paged
        query={{ ...days, rating: rating || undefined }}
        read={(query) => admin.feedback(query)}
        empty="No rating matches."
      >
        {(items) => items.map((item) => <Rated key={item.answerId} {...item} />)}
      </Paged>
    </>
  )
}

function Rated({ rating, user, model, ratedAt, comment, question, answer }: RatedAnswer): VNode {
  const isCut = question.length > QUESTION_SHOWN
  const summary = (
    <>
      <MessageSquareText /> <span>{isCut ? 'The whole question, and the answer' : 'The answer'}</span>
    </>
  )
  return (
    <article class="rated">
      <header class="quiet">
        {rating === 'up' ? (
          <ThumbsUp role="img" aria-label="Good answer" />
        ) : (
          <ThumbsDown class="bad" role="img" aria-label="Bad answer" />
        )}
        <span>
          <UserLink user={user} /> · {model} · {formatTime(ratedAt)}
        </span>
      </header>
      <p class="passage">{isCut ? `${question.slice(0, QUESTION_SHOWN)}…` : question}</p>
      <Fold summary={summary}>
        {isCut && <p class="passage">{question}</p>}
        <Markdown text={answer} />
      </Fold>
      {comment && <blockquote class="passage">{comment}</blockquote>}
    </article>
  )
}
