// Splitscope against the recorded answers of the real tools, so that no LLVM or oneAPI is needed.
import { readFileSync } from "node:fs";
import { parse } from "node:path";
import { describe, expect, test } from "vitest";
import { bitcodeFormat } from "../../core/bitcode/format.ts";
import { imageFiles } from "../../core/files/outputs.ts";
import { NONE } from "../../core/module/module.ts";
import { encodeName } from "../../core/module/name-bytes.ts";
import { readCommand } from "../../core/split/command.ts";
import { splitModule } from "../../core/split/split-module.ts";
import { defaultSettings } from "../../core/split/tools.ts";
import { textFormat } from "../../core/text/format.ts";
import { type Answer, commandOf } from "./answer.ts";
import { canonicalProperties } from "./canonical.ts";
import { RECORDED, summarize } from "./summary.ts";
import { titleOf, type Trial } from "./trials.ts";

function ourAnswer(trial: Trial): string[] {
  const format = trial.name.endsWith(".ll") ? textFormat : bitcodeFormat;
  const command = commandOf(trial);
  const settings = command ? readCommand(command, trial.tool) : defaultSettings(trial.tool);
  const split = splitModule(format.read(trial.name, trial.bytes), settings);

  const written = new Map<string, Buffer>();
  const images = (split.refusal ? [] : split.images).map((image) => {
    const files = imageFiles(split, image, { table: "x.table" });
    for (const file of files) written.set(file.path, Buffer.concat([...file.chunks()]));
    const textOf = (column: string) =>
      written.get(files.find((file) => file.column === column)?.path ?? "")?.toString("latin1");
    const code = files[0].path;
    return {
      name: parse(code).name,
      code,
      symbols: textOf("Symbols"),
      properties: canonicalProperties(textOf("Properties") ?? ""),
    };
  });
  const messages = (split.refusal ? [split.refusal] : split.warnings()).map(({ message }) => message).join("\n");
  const answer: Answer = { outcome: split.refusal ? "refused" : "split", messages, images };

  return summarize(trial, answer, (code) =>
    format.read(code, written.get(code)!).symbols.map(({ name, kind, isDefined, linkage, comdat }) => ({
      name: Buffer.from(encodeName(name)).toString("latin1"),
      isFunction: kind === "function",
      isDefined,
      linkage,
      hasComdat: comdat !== NONE,
    })),
  );
}

describe.each(Object.entries(RECORDED))("%s", (group, trials) => {
  const recorded: Record<string, string[]> = JSON.parse(readFileSync(`e2e/conformance/recorded/${group}.json`, "utf8"));
  const byTitle = new Map(trials().map((trial) => [titleOf(trial), trial]));

  test.each(Object.entries(recorded))("%s", (title, expected) => {
    expect(byTitle.has(title), "the trials have changed: run `npm run record`").toBe(true);
    expect(ourAnswer(byTitle.get(title)!)).toEqual(expected);
  });
});
