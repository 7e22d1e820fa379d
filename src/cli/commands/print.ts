import { once } from "node:events";
import type { OpenChoices } from "../../../core/files/open.ts";
import { printed } from "../../../core/module/code.ts";
import { InputError } from "../../../core/module/input-error.ts";
import { openingCommand } from "../inputs/options.ts";
import { openInputs } from "../inputs/settings.ts";
import { output } from "../terminal.ts";

export const printCommand = openingCommand("print")
  .description("print the module as IR text")
  .action(async (paths: string[], choices: OpenChoices) => {
    const { kind, module, title } = openInputs(paths, choices).opened;
    if (kind === "finished") {
      throw new InputError(`${title} holds finished images, not one module.`, {
        hint: "Give one image's .bc file, or the linked module.",
      });
    }
    for (const chunk of printed(module)) if (!output(chunk)) await once(process.stdout, "drain");
  });
