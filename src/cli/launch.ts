#!/usr/bin/env node
// Starts the command line from the code that V8 compiled the last time, which saves most of the start-up that is not
// Node's own. Only compiled code is kept, never anything of the user's files. Node 22 has this built in.

// Node compiles its own modules anew once a V8 setting differs, so those that every run needs are loaded before.
import "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** The cache is only a help: a home that cannot be read or written is no error. */
function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// The bundle's name holds a hash of its content. Each command compiles other functions, so each has its own entry.
const bundle = readdirSync(__dirname).find((name) => name.startsWith("main-"))!;
const command = /^(?:split|report|why|print|check)$/.exec(process.argv[2])?.[0] ?? "other";
const cacheHome = process.env.XDG_CACHE_HOME || join(attempt(homedir) ?? __dirname, ".cache");
const cacheFolder = join(cacheHome, "splitscope", "compiled");
const cacheFile = join(cacheFolder, `${bundle}-${process.version}-${command}`);

// A run is so short that optimizing takes as long as the work. With less to compile, the optimized code comes sooner.
setFlagsFromString("--max-inlined-bytecode-size-cumulative=100 --no-turbo-loop-peeling");

const filename = join(__dirname, bundle);
const cachedData = attempt(() => readFileSync(cacheFile));
const script = new Script(`(function (require, exports, __dirname) {${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData,
});

if (!cachedData || script.cachedDataRejected) {
  process.once("exit", (code) =>
    attempt(() => {
      if (code !== 0) return;
      mkdirSync(cacheFolder, { recursive: true });
      for (const name of readdirSync(cacheFolder)) if (!name.startsWith(bundle)) rmSync(join(cacheFolder, name));
      writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
      renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    }),
  );
}
script.runInThisContext()(require, {}, __dirname);
