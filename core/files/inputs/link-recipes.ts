import { unlessRefused } from "../../module/input-error.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { wholeOf } from "../containers/byte-source.ts";
import type { InputFile } from "../opened.ts";
import { folderOf, normalPath } from "../paths.ts";

/** How a build system links one program or library. The paths are spelled by `normalPath`. */
export interface LinkRecipe {
  readonly output: string;
  /** In the order of the link. Other words of the command may be among them. */
  readonly inputs: readonly string[];
  readonly isArchive: boolean;
}

/** The files in which CMake's Makefiles and Ninja say what goes into each program. */
function isLinkRecipe(path: string): boolean {
  return /\.dir[\\/](?:link\.txt|(?:objects|linkLibs)\d*(?:\.rsp)?)$|\.ninja$/.test(path);
}

export function recipesAmong(files: readonly InputFile[]): LinkRecipe[] {
  const texts = new Map(
    files
      .filter(({ path }) => isLinkRecipe(path))
      .map(({ path, bytes }) => [normalPath(path), unlessRefused(() => decodeName(wholeOf(bytes))) ?? ""]),
  );
  return [...texts].flatMap(([path, text]) => {
    // Commands run in the folder that holds CMakeFiles.
    const home = folderOf(path).replace(/(?<=^|\/)CMakeFiles\/(?:[^/]+\.dir\/)?$/, "");
    const resolve = (word: string): string => normalPath(/^(?:\w:)?[\\/]/.test(word) ? word : home + word);
    const expand = (word: string): string[] =>
      word.startsWith("@") ? argumentsIn(texts.get(resolve(word.slice(1))) ?? "") : [word];
    const words = path.endsWith("/link.txt") ? text.split("\n").flatMap(argumentsIn).flatMap(expand) : [];
    const recipes = path.endsWith(".ninja") ? ninjaLinks(text) : commandLinks(words);
    return recipes.map(({ output, inputs, isArchive }) => ({
      output: resolve(output),
      inputs: [...new Set(inputs.map(resolve))],
      isArchive,
    }));
  });
}

/** The recipes as `ninjaLinks` reads them, with no word that is not one of `files` or the output of another recipe. */
export function asNinja(recipes: readonly LinkRecipe[], files: readonly InputFile[]): string {
  const known = new Set([...files.map(({ path }) => normalPath(path)), ...recipes.map(({ output }) => output)]);
  const escaped = (path: string): string => path.replace(/[$ :|]/g, "$$$&");
  return recipes
    .map(({ output, inputs, isArchive }) => {
      const paths = inputs.filter((path) => known.has(path)).map(escaped);
      return `build ${escaped(output)}: ${isArchive ? "STATIC" : "PROGRAM"}_LINKER ${paths.join(" ")}\n`;
    })
    .join("");
}

function argumentsIn(line: string): string[] {
  return Array.from(line.matchAll(/(?:"[^"]*"|[^\s"])+/g), ([word]) => word.replaceAll('"', ""));
}

/** The words of a linker's command, or those of an archiver: `ar qc lib.a a.o`, and `ar q lib.a b.o` if that grew too long. */
function commandLinks(words: readonly string[]): LinkRecipe[] {
  const isArchive = !words.includes("-o");
  const output = isArchive ? words.find((word) => /\.(?:a|lib)$/.test(word)) : words[words.indexOf("-o") + 1];
  return output ? [{ output, inputs: words.filter((word) => word !== output), isArchive }] : [];
}

/** `build OUTPUT: RULE OBJECTS | LIBRARIES || ORDER`, where `$` escapes the next character. */
function ninjaLinks(text: string): LinkRecipe[] {
  const pathsOf = (list: string): string[] =>
    Array.from(list.matchAll(/(?:\$.|[^\s$|])+/g), ([word]) => word.replace(/\$(.)/g, "$1"));
  const statements = text.replace(/\$\r?\n */g, "").matchAll(/^build (.+?)(?<!\$): (\S+)(.*)/gm);
  return Array.from(statements)
    .filter(([, , rule]) => rule.includes("_LINKER"))
    .map(([, outputs, rule, inputs]) => ({
      output: pathsOf(outputs)[0] ?? "",
      inputs: pathsOf(inputs.split("||")[0]),
      isArchive: rule.includes("STATIC_"),
    }));
}
