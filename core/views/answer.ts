import * as queries from "./queries.ts";
import type { Session } from "./session.ts";

const QUERIES = { ...queries };

type Queries = typeof QUERIES;

export type QueryName = {
  [Name in keyof Queries]: Queries[Name] extends (session: Session, ...rest: never[]) => unknown ? Name : never;
}[keyof Queries];
export type Arguments<Name extends QueryName> =
  Parameters<Queries[Name]> extends [unknown, ...infer Rest] ? Rest : never;
export type QueryAnswer<Name extends QueryName> = ReturnType<Queries[Name]>;

/** Runs a query by its name, as it comes in a message. */
export function answer(session: Session, name: QueryName, rest: readonly unknown[]): unknown {
  return (QUERIES[name] as (session: Session, ...rest: unknown[]) => unknown)(session, ...rest);
}
