import { parse } from "./itanium/parser.ts";
import { Printer } from "./itanium/printer.ts";
import { ifReadable } from "./itanium/tree.ts";

/** The C++ text of an Itanium name as `llvm-cxxfilt` prints it, or the name as it is if it cannot be read. */
export function demangle(name: string): string {
  const parsed = parse(name);
  const text = parsed && ifReadable(() => new Printer(name).text(parsed.tree));
  if (!text) return name;
  return parsed.suffix ? `${text} (${parsed.suffix})` : text;
}
