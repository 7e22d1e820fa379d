import { splitOf } from "../files/open.ts";
import { whyIdle } from "../split/category-rules.ts";
import type { CategoryRule } from "../split/rule.ts";
import { TOOLS } from "../split/tools.ts";
import { faultOf } from "./choices.ts";
import type { Session } from "./session.ts";

/** For each rule, why it can do nothing, if so. One that is empty or cannot be read says so itself. */
export function idleRules(
  { opened, settings }: Pick<Session, "opened" | "settings">,
  rules: readonly CategoryRule[],
): (string | undefined)[] {
  const { modes, traits } = TOOLS[settings.tool];
  if (rules.length === 0 || opened.kind === "finished" || traits.ignoresCategorizer) return [];
  // Entry points are the same in every mode, and the first makes the fewest images.
  const { categories } = splitOf(opened, {
    ...settings,
    mode: modes[0].mode,
    categorize: undefined,
    launched: undefined,
  });
  const entryPoints = categories.flatMap((category) => category.entryPoints);
  return rules.map((rule) => (rule.text && !faultOf(rule) ? whyIdle(rule, opened.module, entryPoints) : undefined));
}
