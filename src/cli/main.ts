import { existsSync } from "node:fs";
import { Command } from "commander";
import { listText } from "../../core/files/list-text.ts";
import { InputError } from "../../core/module/input-error.ts";
import { description, version } from "../../package.json";
import { hideProgress, reportFailure } from "./messages.ts";
import { output } from "./terminal.ts";

/** Each command's code is loaded only when it runs, so that a build's `split` does not wait for the analyses. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import("./server/serve.ts")).serveCommand,
  split: async () => (await import("./commands/split.ts")).splitCommand,
  report: async () => (await import("./commands/report.ts")).reportCommand,
  size: async () => (await import("./commands/size.ts")).sizeCommand,
  compare: async () => (await import("./commands/compare.ts")).compareCommand,
  why: async () => (await import("./commands/why.ts")).whyCommand,
  diff: async () => (await import("./commands/diff.ts")).diffCommand,
  print: async () => (await import("./commands/print.ts")).printCommand,
  check: async () => (await import("./commands/check.ts")).checkCommand,
  prefix: async () => (await import("./stand-in/prefix.ts")).prefixCommand,
};

async function run([word = ""]: readonly string[]): Promise<void> {
  const names = Object.keys(COMMANDS);
  const isCommand = names.includes(word);
  // Serving is the default, so a mistyped command would be taken for a file.
  if (!isCommand && /^[a-z]+$/.test(word) && word !== "help" && !existsSync(word)) {
    throw new InputError(`${word} is neither a command nor a file.`, {
      hint: `The commands are ${listText(names, names.length)}.`,
    });
  }
  const program = new Command("splitscope")
    .description(`${description}.`)
    .version(version)
    .configureOutput({ writeOut: output });
  for (const name of isCommand ? [word] : names)
    program.addCommand((await COMMANDS[name]()).configureOutput({ writeOut: output }), { isDefault: name === "serve" });
  await program.parseAsync();
}

process.on("exit", hideProgress);
run(process.argv.slice(2)).catch(reportFailure);
