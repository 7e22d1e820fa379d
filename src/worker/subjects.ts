import * as code from "../code/queries.ts";
import * as images from "../images/queries.ts";
import * as inspector from "../inspector/queries.ts";
import * as learn from "../learn/queries.ts";
import * as link from "../link/queries.ts";
import * as open from "../open/queries.ts";
import * as playground from "../playground/queries.ts";
import * as stepper from "../stepper/queries.ts";
import * as search from "../search/queries.ts";
import * as explain from "../explain/queries.ts";
import * as graph from "../graph/queries.ts";
import * as modules from "../modules/queries.ts";
import type { Session } from "./session.ts";

/** Each subject's `queries.ts` runs in the worker. Its exports take the session first and return plain data. */
export const SUBJECTS = {
  code,
  explain,
  graph,
  images,
  inspector,
  learn,
  link,
  modules,
  open,
  playground,
  search,
  stepper,
};

export type Subject = keyof typeof SUBJECTS;
export type QueryName<S extends Subject> = keyof (typeof SUBJECTS)[S] & string;

export type Arguments<S extends Subject, N extends QueryName<S>> = (typeof SUBJECTS)[S][N] extends (
  session: Session,
  ...rest: infer Rest
) => unknown
  ? Rest
  : never;

export type Answer<S extends Subject, N extends QueryName<S>> = (typeof SUBJECTS)[S][N] extends (
  ...all: never[]
) => infer Result
  ? Awaited<Result>
  : never;
