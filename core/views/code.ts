import { readImage } from "../files/inputs/content.ts";
import { cached } from "../module/cached.ts";
import { printed, symbolCode, throwIfSaved } from "../module/code.ts";
import type { Module, Place, SourceLocation, SymbolCode, SymbolId } from "../module/module.ts";
import { symbolNamed, symbolsWhere } from "../module/symbols.ts";
import { namesOf } from "../names/names.ts";
import { isToolchainFile } from "../names/toolchain.ts";
import type { Split } from "../split/split.ts";
import { numbersIn, readMention } from "../text/mentions.ts";
import type { ImageRef, Session, SymbolRef } from "./session.ts";

/** A symbol, as the image holds it if there is one; else the whole image; else the whole input. */
export interface CodeSubject {
  readonly symbol?: SymbolId;
  readonly image?: number;
}

/** Where the instructions from this line on came from. */
interface SourceNote {
  /** From 0, in the whole text. */
  readonly line: number;
  readonly text: string;
  /** Every level of inlining, a line each. */
  readonly frames: string;
}

export interface CodePiece {
  readonly text: string;
  readonly notes: readonly SourceNote[];
  readonly isLast: boolean;
}

/** Small enough for the page to take in without a pause. */
const PIECE_CHARACTERS = 200_000;

export function codeOf({ module, split }: Session, symbol: SymbolId, image?: number): SymbolCode {
  return (image !== undefined && split.images[image].code(symbol)) || symbolCode(module, symbol);
}

const HEADERS = /^.*\binclude[\\/]/;

function notesOf(module: Module, { instructions }: SymbolCode): SourceNote[] {
  const at = ({ file, line }: SourceLocation): string =>
    `${namesOf(module).sourceLabel(file).replace(HEADERS, "")}:${line}`;
  const notes: SourceNote[] = [];
  for (const { line, source } of instructions) {
    if (!source[0]?.line) continue;
    // Every kernel is inlined into layers of the SYCL headers, which tell nothing.
    const shown = source.filter((frame, depth) => depth === 0 || !isToolchainFile(frame));
    const text = shown.map(at).join(", inlined at ");
    if (text === notes.at(-1)?.text) continue;
    notes.push({ line, text, frames: source.map((frame) => `${frame.scope} at ${at(frame)}`).join("\ninlined into ") });
  }
  return notes;
}

function* symbolPieces(module: Module, code: SymbolCode): Generator<CodePiece> {
  const [lines, notes] = [code.text.trimEnd().split("\n"), notesOf(module, code)];
  for (let [start, end, length] = [0, 1, 0]; end <= lines.length; end++) {
    length += lines[end - 1].length;
    const isLast = end === lines.length;
    if (length < PIECE_CHARACTERS && !isLast) continue;
    const text = lines.slice(start, end).join("\n") + (isLast ? "" : "\n");
    yield { text, notes: notes.filter(({ line }) => line >= start && line < end), isLast };
    [start, length] = [end, 0];
  }
}

function* modulePieces(module: Module): Generator<CodePiece> {
  const decoder = new TextDecoder();
  let text = "";
  for (const chunk of printed(module)) {
    for (let start = 0; start < chunk.length; start += PIECE_CHARACTERS) {
      text += decoder.decode(chunk.subarray(start, start + PIECE_CHARACTERS), { stream: true });
      if (text.length < PIECE_CHARACTERS) continue;
      yield { text, notes: [], isLast: false };
      text = "";
    }
  }
  yield { text, notes: [], isLast: true };
}

function piecesOf(session: Session, { symbol, image }: CodeSubject): Iterator<CodePiece> {
  const { module, split } = session;
  throwIfSaved(module);
  if (symbol !== undefined) return symbolPieces(module, codeOf(session, symbol, image));
  if (image === undefined) return modulePieces(module);
  if (!split.isWritable)
    return [{ text: "; The images of a what-if are never written.", notes: [], isLast: true }].values();
  if (split.images[image].isAbsent)
    return [{ text: "; To see this library, open oneAPI's lib/libsycl-*.bc too.", notes: [], isLast: true }].values();
  return modulePieces(readImage(module, split.images[image]));
}

/** One text is read at a time, from its start. */
let reading: { split: Split; key: string; pieces: Iterator<CodePiece>; next: number } | undefined;

export function codePiece(session: Session, subject: CodeSubject, index: number): CodePiece {
  const key = JSON.stringify(subject);
  if (reading?.split !== session.split || reading.key !== key || reading.next > index) {
    reading = { split: session.split, key, pieces: piecesOf(session, subject), next: 0 };
  }
  for (; reading.next < index; reading.next++) reading.pieces.next();
  reading.next++;
  return reading.pieces.next().value as CodePiece;
}

export interface PointedLine {
  /** From 0. */
  readonly line: number;
  /** Where it came from, if the note that says so stands some lines above it. */
  readonly note?: SourceNote;
}

export function lineOfPlace(session: Session, { symbol, image }: CodeSubject, place: Place): PointedLine | undefined {
  const code = symbol === undefined ? undefined : codeOf(session, symbol, image);
  const instruction = code?.instructions.at(place);
  if (!code || !instruction) return undefined;
  const { line } = instruction;
  const hasNote = notesOf(session.module, code).some((note) => note.line === line);
  return { line, note: hasNote ? undefined : notesOf(session.module, { ...code, instructions: [instruction] }).at(0) };
}

export function codeTitle(session: Session, { symbol, image }: CodeSubject): { symbol?: SymbolRef; image?: ImageRef } {
  return {
    symbol: symbol === undefined ? undefined : session.symbolRef(symbol),
    image: image === undefined ? undefined : session.imageRef(image),
  };
}

const unnamedIn = (module: Module): SymbolId[] => symbolsWhere(module, ({ name }) => !name);

/** A symbol without a name goes by a number, which is the first that its own text mentions. */
const numbered = cached(
  (module: Module) => new Map(unnamedIn(module).map((id) => [numbersIn(symbolCode(module, id).text)[0], id])),
);

/** An image numbers such symbols anew, but keeps their order. */
function numberedSymbol(session: Session, { symbol, image }: CodeSubject, number: string): SymbolId | undefined {
  const { module, split } = session;
  if (image === undefined) return numbered(module).get(number);
  if (symbol !== undefined) {
    const mention = numbersIn(codeOf(session, symbol, image).text).indexOf(number);
    return numbered(module).get(numbersIn(symbolCode(module, symbol).text)[mention]);
  }
  const { definitions, declarations } = split.images[image];
  const written = readImage(module, split.images[image]);
  const target = numbered(written).get(number);
  if (target === undefined) return undefined;
  const held = new Set([...definitions, ...declarations]);
  const [theirs, ours] = [written, module].map((each) =>
    unnamedIn(each).filter((id) => each.symbols[id].kind === written.symbols[target].kind),
  );
  const candidates = ours.filter((id) => held.has(id));
  return candidates.length === theirs.length ? candidates[theirs.indexOf(target)] : undefined;
}

function namedSymbol({ module, split }: Session, subject: CodeSubject, name: string): SymbolId | undefined {
  // An ESIMD join renames some symbols.
  const image = split.images[subject.image ?? -1];
  const renamed = image?.esimd === "joined" ? image.definitions[image.definitionNames().indexOf(name)] : undefined;
  return renamed ?? symbolNamed(module, name);
}

/** The symbol that a token such as `@f`, `@"a b"` or `@0` stands for in the subject's code. */
export function symbolInCode(
  session: Session,
  subject: CodeSubject,
  token: string,
): { id: SymbolId; full: string } | undefined {
  const mention = readMention(token);
  const id =
    "name" in mention ? namedSymbol(session, subject, mention.name) : numberedSymbol(session, subject, mention.number);
  return id === undefined ? undefined : { id, full: namesOf(session.module).full(id) };
}
