import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/** What a package holds of others' work, but does not give the terms of. */
const EMBEDDED: Record<string, string> = {
  "@viz-js/viz": `Copyright (c) Michael Daines. It holds, in object code form:
- Graphviz, under the Eclipse Public License (https://graphviz.org/license/). Its source code is at https://graphviz.org/download/source/.
- Expat, under the MIT License, copyright (c) Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers.`,
};

/**
 * Writes the licences of all bundled libraries to `notices.txt`. Vite's own list leaves out workers and fonts, so
 * `collect` goes into the workers' builds as well, and `unbundled` names what never passes through the bundler.
 */
export function notices(unbundled: readonly string[] = []): { collect: () => Plugin; emit: Plugin } {
  const folders = new Set(unbundled.map((name) => `node_modules/${name}`));
  const collect = (): Plugin => ({
    name: "collect-notices",
    moduleParsed({ id }) {
      const folder = /^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0];
      if (folder) folders.add(folder);
    },
  });
  const emit: Plugin = {
    ...collect(),
    name: "emit-notices",
    generateBundle() {
      const source = ["Splitscope includes these libraries.", ...Array.from(folders, noticeOf).sort()].join(
        "\n\n----\n\n",
      );
      this.emitFile({ type: "asset", fileName: "notices.txt", source: `${source}\n` });
    },
  };
  return { collect, emit };
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map(read);
  return [`${name} ${version} (${license})`, ...texts, EMBEDDED[name]].filter(Boolean).join("\n\n");
}
