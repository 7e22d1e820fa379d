// The page that a saved report is made from: the whole app as one script, and a place for the builds' data.

import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { build, type InlineConfig, type Plugin, type Rolldown } from "vite";
import { TEMPLATE_NAME } from "../core/report/page.ts";
import { notices } from "./notices.ts";

/** It keeps the page's text before anything is drawn, and then unpacks the app and runs it. */
const START = [
  `globalThis.splitscopeReport = "<!doctype html>\\n" + document.documentElement.outerHTML;`,
  `const packed = Uint8Array.from(atob(document.getElementById("app").text), (it) => it.charCodeAt(0));`,
  `const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));`,
  `new Response(stream, { headers: { "content-type": "text/javascript; charset=utf-8" } }).blob().then((app) => {`,
  `  document.head.append(Object.assign(document.createElement("script"), { src: URL.createObjectURL(app) }));`,
  `});`,
].join("\n");

/** Nothing can be loaded from anywhere, not even from beside the file. */
const POLICY = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(START).digest("base64")}' blob: 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "font-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const ABOUT = "It holds the names, sizes and findings of a build of GPU device code, but no IR and no source text.";

function pageOf(script: string, licences: string): string {
  const packed = gzipSync(script, { level: 9 })
    .toString("base64")
    .replace(/.{960}/g, "$&\n");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="Splitscope report">
<meta name="description" content="${ABOUT}">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Splitscope report</title>
</head>
<body>
<div id="root"><p>This is a Splitscope report. ${ABOUT} If this text stays, save the file and open it in a browser that runs
JavaScript. If it still stays, the file is cut short or damaged: ask for it again.</p></div>
<!--builds--><!--/builds-->
<script type="text/plain" id="app">\n${packed}\n</script>
<script type="text/plain" id="licences">\n${licences.replaceAll("<", "&lt;")}</script>
<script>${START}</script>
</body>
</html>
`;
}

/** Workers come from inside the script, and the lessons' code stays out. */
const selfContained: Plugin = {
  name: "self-contained",
  enforce: "pre",
  resolveId(id, importer) {
    return id.endsWith("?worker") ? this.resolve(`${id}&inline`, importer) : undefined;
  },
  load: (id) => (/\.bc\?url$|pp\?raw$/.test(id) ? 'export default "";' : undefined),
};

/** Builds the app a second time, with `config`, and adds the template to the site. */
export function reportTemplate(config: InlineConfig, unbundled: readonly string[]): Plugin {
  async function template(): Promise<string> {
    const { collect, emit } = notices(unbundled);
    const { output } = (await build({
      ...config,
      configFile: false,
      publicDir: false,
      logLevel: "error",
      plugins: [selfContained, config.plugins, emit],
      // A page from a file cannot start a module as a worker.
      worker: { format: "iife", plugins: () => [collect()] },
      build: {
        write: false,
        modulePreload: false,
        assetsInlineLimit: Infinity,
        reportCompressedSize: false,
        rolldownOptions: { input: "src/main.tsx", output: { format: "iife" } },
      },
    })) as Rolldown.RolldownOutput;
    const licences = output.find(({ fileName }) => fileName === "notices.txt") as Rolldown.OutputAsset;
    return pageOf(output[0].code, licences.source as string);
  }
  return {
    name: "report-template",
    apply: "build",
    async generateBundle() {
      this.emitFile({ type: "asset", fileName: TEMPLATE_NAME, source: await template() });
    },
  };
}
