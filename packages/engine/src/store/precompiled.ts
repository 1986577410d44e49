import type { Compilable, CompiledQuery, QueryResult } from 'kysely'
import type { Schema, Sql } from './schema.ts'

const PLACEHOLDER = '\0'

/**
 * A query that every question runs. Building one costs more than running it, so it is built once, with placeholders.
 * `build` may only pass the values on, and they must have the same names each time.
 */
export function precompiled<Values extends object, Row>(
  build: (sql: Sql, values: Values) => Compilable<Row>,
): (sql: Sql, values: Values) => Promise<QueryResult<Row>> {
  const byDialect = new WeakMap<object, CompiledQuery<Row>>()
  return (sql, values) => {
    const { adapter } = sql.getExecutor()
    let query = byDialect.get(adapter)
    if (!query) {
      query = build(
        sql,
        Object.fromEntries(Object.keys(values).map((name) => [name, PLACEHOLDER + name])) as Values,
      ).compile()
      byDialect.set(adapter, query)
    }
    const parameters = query.parameters.map((parameter) =>
      typeof parameter === 'string' && parameter[0] === PLACEHOLDER
        ? values[parameter.slice(1) as keyof Values]
        : parameter,
    )
    return sql.executeQuery({ ...query, parameters })
  }
}

export function inserter<Table extends keyof Schema>(table: Table): (sql: Sql, row: Schema[Table]) => Promise<unknown> {
  return precompiled((sql, row: Schema[Table]) => sql.insertInto<keyof Schema>(table).values(row))
}
