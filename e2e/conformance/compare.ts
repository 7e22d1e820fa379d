import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Answer, askSplitscope, namesIn, newFolder, rewritesCalls, type Run } from "./answer.ts";
import { canonical, difference, type Entities, isJoined, symbolOrder } from "./canonical.ts";
import type { Oracle } from "./oracles/oracle.ts";
import { ORACLES } from "./oracles/oracles.ts";
import { inTemporaryFolder, llvm, outputOf, run } from "./real-tools.ts";

/** Verifies a module and prints it. Text is assembled first, because LLVM upgrades text and bitcode differently. */
export function disassemble(path: string, passes = "verify"): string {
  const bitcode = path.endsWith(".ll") ? `${path}.bc` : path;
  if (bitcode !== path) outputOf(llvm("llvm-as"), [path, "-o", bitcode]);
  const { status, stdout, stderr } = run(llvm("opt"), [`-passes=${passes}`, "-S", bitcode]);
  const complaints = stderr.split("\n").filter((line) => line && !line.includes("failed to create target machine"));
  if (status !== 0 || complaints.length) throw new Error(`LLVM rejects ${path}: ${complaints[0]}`);
  return stdout;
}

function definedFunctions(entities: Entities): Entities {
  const defined = [...entities].filter(([, [header]]) => header?.startsWith("define"));
  return new Map(defined.map(([name]) => [name.replace(/_\d+$/, ""), []]));
}

/** A symbol or property file, less what names the clones that the real tool makes for `invoke_simd`. */
const withoutClones = (text: string): string =>
  text.replace(/_\d+(?=$|=1)/gm, "").replace(/^\[SYCL\/(imported symbols|program metadata)\]\n([^[].*\n)*/gm, "");

const bitcodeSize = ({ images }: Answer): number =>
  images.reduce((sum, { code }) => sum + (code.endsWith(".ll") ? 0 : statSync(code).size), 0);

interface Comparison {
  readonly oracle: Oracle;
  readonly isRewritten: boolean;
  readonly read: typeof disassemble;
}

function codeDifference(
  expected: string,
  actual: string,
  { oracle, isRewritten, read }: Comparison,
  isAfterJoin: boolean,
): string | undefined {
  let texts = [read(expected, oracle.passes), read(actual, oracle.passes)];
  // A join wipes the names of the struct types that both halves use, in the images that follow too.
  if (isAfterJoin && /^%\d+ = type/m.test(texts[0]))
    texts = texts.map((text) => text.replace(/%("[^"]*"|[\w.$-]+)/g, "%_"));
  const reduce = isRewritten ? definedFunctions : (oracle.reduce ?? ((entities) => entities));
  const [theirs, ours] = texts.map((text) => reduce(canonical(text)));
  const hasOrder = !isRewritten && !isJoined(texts[0]);
  const isReordered = hasOrder && symbolOrder(theirs) !== symbolOrder(ours);
  return (
    difference(theirs, ours) ??
    (isReordered ? `has the order\n    ${symbolOrder(ours)}, not\n    ${symbolOrder(theirs)}` : undefined)
  );
}

/** The first way in which Splitscope's answer differs from the real one. */
function disagreement(expected: Answer, actual: Answer, comparison: Comparison): string | undefined {
  if (actual.outcome !== expected.outcome) return `${actual.outcome}: ${actual.messages}${expected.messages}`;
  const [theirNames, ourNames] = [expected, actual].map(({ messages }) => namesIn(messages));
  if (theirNames.join() !== ourNames.join())
    return `has messages about [${ourNames.join()}], not [${theirNames.join()}]`;
  if (actual.images.length !== expected.images.length)
    return `${actual.images.length} images, not ${expected.images.length}`;
  const { passes, reduce, check } = comparison.oracle;
  if (!passes && !reduce && bitcodeSize(actual) > 1.1 * bitcodeSize(expected) + 2000) {
    return `${bitcodeSize(actual)} bytes of bitcode against ${bitcodeSize(expected)}`;
  }

  // Reading an image back takes far longer than making it, so of a large split only a sample's code is compared.
  const stride = Math.ceil(expected.images.length / 16);
  const comparable = (text = ""): string => (comparison.isRewritten ? withoutClones(text) : text);
  let isAfterJoin = false;
  for (const [index, theirs] of expected.images.entries()) {
    const ours = actual.images[index];
    for (const part of ["name", "symbols", "properties"] as const) {
      if (theirs[part] === undefined || comparable(theirs[part]) === comparable(ours[part])) continue;
      return `image ${index} has other ${part}:\n--- expected\n${theirs[part]}\n--- actual\n${ours[part]}`;
    }
    if (index % stride) continue;
    isAfterJoin ||= isJoined(comparison.read(theirs.code));
    const found =
      codeDifference(theirs.code, ours.code, comparison, isAfterJoin) ?? check?.(ours, comparison.read(ours.code));
    if (found) return `image ${index} ${found}`;
  }
  return undefined;
}

/** The forms in which Splitscope gets an input, and is asked to write it. */
export type Form = "as given" | "assembled" | "assembled, written as text";

/** Splits an input with the real tool, and with Splitscope in each form. Undefined if the real tool cannot judge it. */
export function disagreements(split: Run, input: string, forms: readonly Form[]): string[] | undefined {
  return inTemporaryFolder((folder) => {
    const oracle = ORACLES[split.tool];
    const expected = oracle.ask(split.flags, input, newFolder(folder, "expected"));
    if (!expected) return undefined;
    const isRewritten = rewritesCalls(split, readFileSync(input));
    const assembled = join(folder, "input.bc");
    if (forms.some((form) => form !== "as given")) outputOf(llvm("llvm-as"), [input, "-o", assembled]);
    const known = new Map<string, string>();
    const read: typeof disassemble = (path, passes) => {
      const key = `${path} ${passes}`;
      return known.get(key) ?? known.set(key, disassemble(path, passes)).get(key)!;
    };

    const isJudged = expected.outcome !== "crashed";
    const found = forms.flatMap((form, index) => {
      const extra = form.endsWith("text") ? ["--emit", "ll"] : [];
      const actual = askSplitscope(
        split,
        form === "as given" ? input : assembled,
        newFolder(folder, `actual${index}`),
        extra,
      );
      if (actual.outcome === "crashed") return [`${form}: crashed: ${actual.messages}`];
      // Where the real tool crashes, Splitscope has only to finish.
      const first = isJudged && disagreement(expected, actual, { oracle, isRewritten, read });
      return first ? [`${form}: ${first}`] : [];
    });
    return isJudged || found.length > 0 ? found : undefined;
  });
}
