import { cached } from "../../core/explain/cached.ts";
import type { Module, SymbolCode, SymbolId } from "../../core/module/module.ts";
import { decodeName, encodeName } from "../../core/module/name-bytes.ts";
import { symbolNamed, symbolsWhere } from "../../core/module/symbols.ts";
import { namesOf } from "../../core/names/names.ts";
import { unescape } from "../../core/text/syntax/spelling.ts";
import type { Session } from "../worker/session.ts";
import { codeOf, type CodeSubject } from "./pieces.ts";

const numbersIn = ({ text }: SymbolCode): string[] => text.match(/(?<=@)\d+\b/g) ?? [];
const unnamedIn = (module: Module): SymbolId[] => symbolsWhere(module, ({ name }) => !name);

/** A symbol without a name goes by a number, which is the first that its own text mentions. */
const numbered = cached(
  (module: Module) => new Map(unnamedIn(module).map((id) => [numbersIn(module.code(id))[0], id])),
);

/** An image numbers such symbols anew, but keeps their order. */
function numberedSymbol(session: Session, { symbol, image }: CodeSubject, number: string): SymbolId | undefined {
  const { module, split } = session;
  if (image === undefined) return numbered(module).get(number);
  if (symbol !== undefined) {
    const mention = numbersIn(codeOf(session, symbol, image)).indexOf(number);
    return numbered(module).get(numbersIn(module.code(symbol))[mention]);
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

/** The symbol that a token such as `@f`, `@"a b"` or `@0` stands for in the subject's code. */
export function symbolInCode(
  session: Session,
  subject: CodeSubject,
  token: string,
): { id: SymbolId; full: string } | undefined {
  const { module, split } = session;
  const name = decodeName(unescape(encodeName(token.replace(/^@"?|"$/g, ""))));
  // An ESIMD join renames some symbols.
  const image = split.images[subject.image ?? -1];
  const renamed = image?.esimd === "joined" ? image.definitions[image.definitionNames().indexOf(name)] : undefined;
  const id = /^@\d+$/.test(token) ? numberedSymbol(session, subject, name) : (renamed ?? symbolNamed(module, name));
  return id === undefined ? undefined : { id, full: namesOf(module).full(id) };
}
