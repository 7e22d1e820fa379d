import { Plus, X } from "lucide-react";
import type { ChangeEventHandler, ReactNode } from "react";
import type { CategoryRule } from "../../core/split/rule.ts";
import { faultOf } from "../../core/views/choices.ts";
import { changeSettings, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Button, IconButton } from "../widgets/button.tsx";
import { Section } from "../widgets/section.tsx";

const KINDS: Readonly<Record<CategoryRule["kind"], { label: string; example: string }>> = {
  prefix: { label: "Name starts with", example: "render" },
  regex: { label: "Name matches", example: "<(float|double)" },
  attribute: { label: "Has attribute", example: "sycl-module-id" },
  metadata: { label: "Has metadata", example: "sycl_used_aspects" },
  name: { label: "Name is", example: "a kernel or function" },
};

type Field = { value: string; onChange: ChangeEventHandler<HTMLInputElement | HTMLSelectElement> };

export function Categories(): ReactNode {
  const rules = useStore((state) => state.settings.rules) ?? [];
  const idle = useQuery("idleRules", rules);
  const add = (
    <Button look="quiet" onPress={() => changeSettings({ rules: [...rules, { kind: "prefix", text: "" }] })}>
      <Plus aria-hidden /> Add a rule
    </Button>
  );
  return (
    <Section title="Your own categories" aside={add}>
      {rules.map((rule, index) => {
        const field = (name: keyof CategoryRule): Field => ({
          value: rule[name] ?? "",
          onChange: ({ target }) => changeSettings({ rules: rules.with(index, { ...rule, [name]: target.value }) }),
        });
        const fault = faultOf(rule);
        return (
          <div key={index} className="rule" role="group" aria-label={`Rule ${index + 1}`}>
            <select className="field" aria-label="Kind" {...field("kind")}>
              {Object.entries(KINDS).map(([kind, { label }]) => (
                <option key={kind} value={kind}>
                  {label}
                </option>
              ))}
            </select>
            <input
              className="field mono"
              aria-label="Pattern"
              aria-invalid={!!(fault ?? idle?.[index])}
              placeholder={KINDS[rule.kind].example}
              spellCheck={false}
              {...field("text")}
            />
            <input className="field" aria-label="Category" placeholder="Category" {...field("category")} />
            <IconButton icon={X} label="Remove" onPress={() => changeSettings({ rules: rules.toSpliced(index, 1) })} />
            {fault && <p role="alert">{fault}. This rule is passed over.</p>}
            {!fault && idle?.[index] && <p role="alert">{idle[index]}</p>}
          </div>
        );
      })}
      <p className="caption">
        {rules.length === 0
          ? "Group entry points by name, attribute or metadata. To move one kernel by hand, select it."
          : "The first rule that matches decides; other entry points stay where the tool puts them. An empty category stands for what matched, and “none” for no entry point."}
      </p>
    </Section>
  );
}
