import { cached } from "../../core/module/cached.ts";
import type { Module, SymbolId } from "../../core/module/module.ts";
import { symbolNamed, symbolsWhere } from "../../core/module/symbols.ts";
import { namesOf } from "../../core/names/names.ts";
import { numbersIn, readMention } from "../../core/text/mentions.ts";
import type { Session } from "../worker/session.ts";
import { codeOf, type CodeSubject } from "./pieces.ts";

const unnamedIn = (module: Module): SymbolId[] => symbolsWhere(module, ({ name }) => !name);

/** A symbol without a name goes by a number, which is the first that its own text mentions. */
const numbered = cached(
  (module: Module) => new Map(unnamedIn(module).map((id) => [numbersIn(module.code(id).text)[0], id])),
);

/** An image numbers such symbols anew, but keeps their order. */
function numberedSymbol(session: Session, { symbol, image }: CodeSubject, number: string): SymbolId | undefined {
  const { module, split } = session;
  if (image === undefined) return numbered(module).get(number);
  if (symbol !== undefined) {
    const mention = numbersIn(codeOf(session, symbol, image).text).indexOf(number);
    return numbered(module).get(numbersIn(module.code(symbol).text)[mention]);
  }
  const { definitions, declarations } = split.images[image];
  const written = module.format.read(module.name, split.images[image].write().bytes);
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
