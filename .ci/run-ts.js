// Runs a TypeScript script, which Node 20 cannot do by itself. Usage: node .ci/run-ts.js SCRIPT.ts [ARGUMENT...]
import { resolve } from "node:path";
import { runnerImport } from "vite";

process.argv.splice(1, 1);
await runnerImport(resolve(process.argv[1]));
