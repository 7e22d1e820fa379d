import { Command } from "commander";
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
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  error.code === "EPIPE" ? process.exit() : reportFailure(error),
);
program.parseAsync().catch(reportFailure);
