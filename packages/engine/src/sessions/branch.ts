import type { Message } from '../model/model.ts'
import { findSession, listAliased, listLinks, readContext, type SessionRow } from '../store/sessions.ts'
import { eachTurn, type ReadAccess, type Turn } from './turns.ts'

export interface AliasedTurn extends Turn {
  /** The id that the client gave its question. */
  alias: string | null
}

export interface Branch {
  /** The conversation that the client had before the first stored turn. */
  brought: Message[]
  turns: AsyncIterable<AliasedTurn> | AliasedTurn[]
}

/** The current branch of the session that a client knows by this name, oldest first. Empty if there is none. */
export async function readAliasedBranch(access: ReadAccess, sessionAlias: string): Promise<Branch> {
  const { sql, owner } = access
  const answers = await listAliased(sql, owner, sessionAlias)
  const session = answers[0] && (await findSession(sql, owner, answers[0].sessionId))
  if (!session) return { brought: [], turns: [] }
  const aliases = new Map(answers.map(({ answerId, alias }) => [answerId, alias]))
  return {
    brought: JSON.parse((await readContext(sql, session.id)) ?? '[]'),
    turns: eachCurrentTurn(access, session, aliases),
  }
}

async function* eachCurrentTurn(
  access: ReadAccess,
  session: SessionRow,
  aliases: Map<string, string | null>,
): AsyncGenerator<AliasedTurn> {
  const onBranch = new Set<string | null>([session.current_answer_id])
  for (const { answerId, parentAnswerId } of (await listLinks(access.sql, session.id)).reverse()) {
    if (onBranch.has(answerId)) onBranch.add(parentAnswerId)
  }
  for await (const turn of eachTurn(access, session)) {
    const { answerId } = turn.answer
    if (onBranch.has(answerId)) yield { ...turn, alias: aliases.get(answerId) ?? null }
  }
}
