import { createHash } from "node:crypto";

/** The lines of each symbol, type, comdat and named metadata list, by name and in the module's order. */
export type Entities = Map<string, string[]>;

const NAME = /@("[^"]*"|[\w.$-]+)/;

/** Differences that come from LLVM 22 reading the files, and not from the files. */
const READER_ARTEFACTS: readonly [RegExp, string][] = [
  [/(%(?:class|struct|union)\.[\w.$-]+?|%"(?:class|struct|union)\.[^"\n]*?)(\.\d+)+(?![\w.$-])/g, "$1"],
  // Left behind by the upgrade of older lifetime calls.
  [/^declare void @llvm\.lifetime\.(start|end)\.i64\(.*/gm, ""],
  // llvm-as loses these from a phi that has an attachment.
  [/= phi( (fast|reassoc|nnan|ninf|nsz|arcp|contract|afn)\b)+/g, "= phi"],
  // Filled in differently for older text and older bitcode.
  [/, target_mem\d: \w+/g, ""],
];

const digest = (text: string): string => createHash("sha1").update(text).digest("hex").slice(0, 8);

/** A name's bytes, one character each. */
export function rawName(spelling: string): string {
  if (/^\d+$/.test(spelling)) return "";
  const unescape = (_: string, code: string): string =>
    code === "\\" ? code : String.fromCharCode(parseInt(code, 16));
  return spelling.replaceAll('"', "").replace(/\\(\\|..)/g, unescape);
}

const withLabels = (text: string, labels: Map<string, string>): string =>
  text.replace(/"[^"]*"|!(\d+)\b/g, (all, id?: string) => (id ? `!<${labels.get(id)}>` : all));

const sortAttachments = (line: string): string =>
  line.replace(
    /(,? ![\w.-]+ !<\w+>)+/g,
    (all) =>
      ` ${all
        .match(/![\w.-]+ !<\w+>/g)!
        .sort()
        .join(" ")}`,
  );

const asSet = (line: string): string =>
  line.replace(/!\{(.*)\}$/, (_, items: string) => `!{${[...new Set(items.split(", "))].sort().join(", ")}}`);

/** Labels each metadata node by its content, five references deep. A compile unit counts as its file alone. */
function labelMetadata(lines: readonly string[]): Map<string, string> {
  const nodes = lines.flatMap((line) => {
    const [, id, body] = /^!(\d+) = (?:distinct )?(.*)/.exec(line) ?? [];
    return id ? [[id, body.startsWith("!DICompileUnit(") ? /file: !\d+/.exec(body)![0] : body]] : [];
  });
  let labels = new Map<string, string>();
  for (let round = 0; round < 5; round++)
    labels = new Map(nodes.map(([id, body]) => [id, digest(withLabels(body, labels))]));
  return labels;
}

/** Joining ESIMD halves gives clashing local names arbitrary numbers. */
export const isJoined = (text: string): boolean =>
  /\.esimd\b/.test(text) || (text.includes("!sycl-esimd-split-status") && /^!\d+ = !\{i8 2\}$/m.test(text));

/** Reduces LLVM's disassembly to a form that ignores the numbering of attributes and metadata. */
export function canonical(disassembly: string): Entities {
  let text = READER_ARTEFACTS.reduce((all, [pattern, replacement]) => all.replace(pattern, replacement), disassembly);
  if (isJoined(text)) text = text.replace(/(@[\w.$-]+?|@"[^"]*?)(\.\d+)+(?![\w.$-])/g, "$1");
  // LLVM 14 leaves an empty node where later ones write poison.
  const empty = /^(!\d+) = !\{\}$/m.exec(text)?.[1];
  text = text.replace(/(#dbg_value\()(!\d+|[^,]* (?:poison|undef)),/g, (all, start: string, value: string) =>
    value.startsWith("!") && value !== empty ? all : `${start}gone,`,
  );
  const lines = text.split("\n");
  const labels = labelMetadata(lines);
  const groups = new Map(Array.from(text.matchAll(/^attributes (#\d+) = (.*)/gm), ([, id, group]) => [id, group]));
  const expand = (line: string): string =>
    sortAttachments(
      withLabels(
        line.replace(/"[^"]*"|#\d+\b/g, (token) => groups.get(token) ?? token),
        labels,
      ),
    );

  const found: [name: string, lines: string[]][] = [];
  let body: string[] | undefined;
  for (const line of lines) {
    if (body) {
      body.push(expand(line.replace(/ +; preds = .*/, "")));
      if (line === "}") body = undefined;
    } else if (/^(define|declare|@)/.test(line)) {
      found.push([NAME.exec(line)![0], [expand(line)]]);
      if (line.startsWith("define")) body = found.at(-1)![1];
    } else if (/^![a-zA-Z_]/.test(line)) {
      found.push([line.split(" ")[0], [asSet(expand(line))]]);
    } else if (/^(target|module asm|\$|%)/.test(line)) {
      found.push([line, []]);
    }
  }
  const entities: Entities = new Map(found.map(([name]) => [name, []]));
  found.sort((a, b) => (a[1].join() < b[1].join() ? -1 : 1));
  for (const [name, own] of found) entities.set(name, entities.get(name)!.concat(own));
  return entities;
}

export const isDeclaration = (header: string): boolean => /^declare|^@("[^"]*"|\S+) = extern(al|_weak) /.test(header);

/** Only which symbols there are, and whether each is defined. */
export function outline(entities: Entities): Entities {
  const symbols = [...entities].filter(([name]) => name.startsWith("@"));
  return new Map(symbols.map(([name, [header]]) => [name, [isDeclaration(header) ? "declared" : "defined"]]));
}

export const symbolOrder = (entities: Entities): string =>
  [...entities.keys()].filter((name) => /^@(?!llvm\.)/.test(name)).join(" ");

/** The first way in which two modules differ. */
export function difference(expected: Entities, actual: Entities): string | undefined {
  for (const name of expected.keys()) if (!actual.has(name)) return `lacks ${name}`;
  for (const name of actual.keys()) if (!expected.has(name)) return `also has ${name}`;
  for (const [name, lines] of expected) {
    const others = actual.get(name)!;
    const at = [...lines, undefined].findIndex((line, i) => line !== others[i]);
    if (at < 0) continue;
    let column = 0;
    while (lines[at]?.[column] === others[at]?.[column]) column++;
    const near = (line = ""): string => line.slice(Math.max(0, column - 80), column + 100);
    return `${name} differs:\n    expected ${near(lines[at])}\n    actual   ${near(others[at])}`;
  }
  return undefined;
}

function decodeBytes(encoded: string): string {
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const bits = encoded
    .split("")
    .flatMap((digit) => [0, 1, 2, 3, 4, 5].map((bit) => (alphabet.indexOf(digit) >> bit) & 1));
  const byteAt = (index: number): number =>
    bits.slice(index * 8, index * 8 + 8).reduceRight((byte, bit) => byte * 2 + bit);
  return Buffer.from(Array.from({ length: bits.length >> 3 }, (_, index) => byteAt(index))).toString("latin1", 8);
}

/** A property file, with the three orders that the real tool takes from hash tables and use lists sorted. */
export function canonicalProperties(text: string): string {
  const sortNames = (_: string, key: string, value: string): string =>
    key + decodeBytes(value).split(",").sort().join();
  const sortLines = (set: string): string => {
    const [header, ...lines] = set.trimEnd().split("\n");
    return `${[header, ...lines.sort()].join("\n")}\n`;
  };
  const sets = text.replace(/^(uses-virtual-functions-set=2\|)(.*)/m, sortNames).split(/^(?=\[)/m);
  return sets.map((set) => (/^\[SYCL\/(kernel param opt|assert used)\]/.test(set) ? sortLines(set) : set)).join("");
}
