import { randomUUID } from 'node:crypto'
import { type Statement, statement } from './statement.ts'

/** What each instance keeps a copy of. */
type Subject = 'blocks' | 'keys'

/** Has every instance read the subject again. */
export function revise(subject: Subject): Statement {
  return statement`insert into revisions (subject, revision) values (${subject}, ${randomUUID()})
    on conflict (subject) do update set revision = excluded.revision`
}
