import { existsSync } from "node:fs";
import { Command } from "commander";
import { listOf } from "../../core/files/list-of.ts";
import { InputError } from "../../core/module/input-error.ts";
import { description, version } from "../../package.json";
import { checkCommand } from "./check.ts";
import { reportFailure } from "./messages.ts";
import { printCommand } from "./print.ts";
import { reportCommand } from "./report.ts";
import { serveCommand } from "./serve.ts";
import { splitCommand } from "./split.ts";
import { whyCommand } from "./why.ts";

const program = new Command("splitscope").description(`${description}.`).version(version);
program.addCommand(serveCommand, { isDefault: true });
for (const command of [splitCommand, reportCommand, whyCommand, printCommand, checkCommand])
  program.addCommand(command);

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") reportFailure(error);
  process.exit();
});
// Messages that cannot be delivered must not stop the work.
process.stderr.on("error", () => {});

// Serving is the default, so a mistyped command would be taken for a file.
program.hook("preSubcommand", () => {
  const [word = ""] = process.argv.slice(2);
  const commands = program.commands.map((command) => command.name());
  if (!/^[a-z]+$/.test(word) || [...commands, "help"].includes(word) || existsSync(word)) return;
  throw new InputError(`${word} is neither a command nor a file.`, {
    hint: `The commands are ${listOf(commands, commands.length)}.`,
  });
});
program.parseAsync().catch(reportFailure);
