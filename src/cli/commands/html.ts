import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { formatBytes } from "../../../core/explain/words/format.ts";
import { isReport } from "../../../core/files/inputs/content.ts";
import { InputError } from "../../../core/module/input-error.ts";
import { reportHtml, TEMPLATE_NAME } from "../../../core/report/page.ts";
import type { SplitOptions } from "../inputs/options.ts";
import type { OpenInput } from "../inputs/session.ts";
import { tell } from "../messages.ts";
import { writeFiles } from "../writing/write-files.ts";

export interface HtmlOptions extends SplitOptions {
  readonly html?: string;
}

export const HTML_OPTION = [
  "--html <file>",
  "write one page to send, with names, sizes and findings but no code",
] as const;

/** The files that must not be overwritten. A report that merely lies in a build folder may be replaced. */
export function pathsRead({ files, sent }: OpenInput): string[] {
  return files.filter((file) => sent || !isReport(file)).map(({ path }) => path);
}

/** A build goes by its file or folder, without the sender's path to it. */
export function buildName({ sent, opened }: OpenInput, path: string): string {
  return sent?.name ?? (path === "-" ? opened.title : basename(resolve(path)));
}

function template(): string {
  const path = join(__dirname, "../app", TEMPLATE_NAME);
  try {
    return readFileSync(path, "utf8");
  } catch {
    throw new InputError(`Cannot read ${path}.`, { hint: "Install Splitscope again, or run npm run build." });
  }
}

export async function writeHtml(
  { html, launched }: HtmlOptions,
  blocks: readonly string[],
  read: readonly string[],
): Promise<void> {
  const bytes = new TextEncoder().encode(reportHtml(template(), blocks));
  await writeFiles([{ path: html!, chunks: () => [bytes] }], launched ? [...read, launched] : read);
  tell(
    "note",
    `Wrote ${html} (${formatBytes(bytes.length)}). It holds names, sizes and findings, but no IR and no source text.`,
  );
}
