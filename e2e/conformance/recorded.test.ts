// Splitscope against the recorded answers of the real tools, so that no LLVM or oneAPI is needed.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { parse } from "node:path";
import { describe, expect, test } from "vitest";
import { bitcodeFormat } from "../../core/bitcode/format.ts";
import { imageFiles } from "../../core/files/outputs.ts";
import { symbolCode } from "../../core/module/code.ts";
import { NONE } from "../../core/module/module.ts";
import { encodeName } from "../../core/module/name-bytes.ts";
import { readCommand } from "../../core/split/command.ts";
import { splitModule } from "../../core/split/split-module.ts";
import { defaultSettings } from "../../core/split/tools.ts";
import { textFormat } from "../../core/text/format.ts";
import { type Answer, commandOf } from "./answer.ts";
import { canonicalProperties } from "./canonical.ts";
import { recordedTrials, summarize } from "./summary.ts";
import { titleOf, type Trial } from "./trials.ts";
import { UNJUDGED } from "./unjudged.ts";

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

  const latin1 = (text: string): string => Buffer.from(encodeName(text)).toString("latin1");
  return summarize(trial, answer, (code) => {
    const module = format.read(code, written.get(code)!);
    return module.symbols.map(({ name, kind, isDefined, linkage, comdat }, id) => ({
      name: latin1(name),
      isFunction: kind === "function",
      isDefined,
      linkage,
      hasComdat: comdat !== NONE,
      text: isDefined ? latin1(symbolCode(module, id).text) : "",
    }));
  });
}

const FOLDER = "e2e/conformance/recorded";
const trialsByFile = recordedTrials();

test("every recording has an input", () => {
  const files = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).map((file) => file.replace("\\", "/"));
  expect(files.filter((file) => file.endsWith(".json") && !trialsByFile.has(file))).toEqual([]);
});

test("every case names a run", () => {
  const cases = readdirSync("e2e/cases").filter((file) => file.endsWith(".ll"));
  expect(cases.filter((file) => !trialsByFile.has(`cases/${parse(file).name}.json`))).toEqual([]);
});

describe.each([...trialsByFile])("%s", (file, trials) => {
  const path = `${FOLDER}/${file}`;
  const recorded: Record<string, string[] | null> = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};

  test("records each trial", () => {
    expect(Object.keys(recorded), `run \`npm run record -- -t ${file}\``).toEqual([...new Set(trials.map(titleOf))]);
    expect(Object.keys(recorded).filter((title) => !recorded[title] && !UNJUDGED.has(title))).toEqual([]);
  });

  test.each(trials.filter((trial) => recorded[titleOf(trial)]))("$tool $flags", (trial) => {
    expect(ourAnswer(trial)).toEqual(recorded[titleOf(trial)]);
  });
});
