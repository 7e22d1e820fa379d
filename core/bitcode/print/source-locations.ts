import { NONE, type SourceLocation } from "../../module/module.ts";
import { decodeName } from "../../module/name-bytes.ts";
import type { Bitcode, Body } from "../bitcode.ts";
import { MetadataCode } from "../codes.ts";
import type { RecordId } from "../stream/records.ts";

type Scope = Pick<SourceLocation, "file" | "scope">;

/** Scopes and inlining nest far less than this; a longer chain is a cycle. */
const MAX_CHAIN = 1000;

const FILE_NAME = 1;
const [BLOCK_PARENT, BLOCK_FILE] = [1, 2];
const [SUBPROGRAM_NAME, SUBPROGRAM_FILE] = [2, 4];

/** Follows a body's location records out through the places where their code was inlined. */
export function locator(bitcode: Bitcode, body: Body): (location: RecordId) => SourceLocation[] {
  const { records } = bitcode;
  const is = (id: number, code: MetadataCode): boolean => id !== NONE && bitcode.metadataCode(id, body) === code;
  const isBlock = (id: number): boolean => is(id, MetadataCode.LexicalBlock) || is(id, MetadataCode.LexicalBlockFile);
  const child = (id: number, field: number): number => records.operand(bitcode.metadataRecord(id, body), field) - 1;
  const text = (id: number, code: MetadataCode, field: number): string => {
    const string = is(id, code) ? child(id, field) : NONE;
    return is(string, MetadataCode.Strings)
      ? decodeName(bitcode.stringBytes(bitcode.metadataRecord(string, body)))
      : "";
  };

  const scopes = new Map<number, Scope>();
  const scopeOf = (id: number): Scope => {
    let scope = scopes.get(id);
    if (!scope) {
      let outer = id;
      for (let step = 0; step < MAX_CHAIN && isBlock(outer); step++) outer = child(outer, BLOCK_PARENT);
      const isSubprogram = is(id, MetadataCode.Subprogram);
      const file = isBlock(id) ? child(id, BLOCK_FILE) : isSubprogram ? child(id, SUBPROGRAM_FILE) : NONE;
      const name = text(outer, MetadataCode.Subprogram, SUBPROGRAM_NAME);
      scopes.set(id, (scope = { file: text(file, MetadataCode.File, FILE_NAME), scope: name }));
    }
    return scope;
  };

  return (location) => {
    const chain: SourceLocation[] = [];
    // A node has one operand more at the start, and no 1 added to its scope.
    for (let [record, first] = [location, 0]; record !== NONE && chain.length < MAX_CHAIN; first = 1) {
      const [line, column, scope, inlinedAt] = [0, 1, 2, 3].map((index) => records.operand(record, first + index));
      chain.push({ ...scopeOf(scope + first - 1), line, column });
      record = is(inlinedAt - 1, MetadataCode.Location) ? bitcode.metadataRecord(inlinedAt - 1, body) : NONE;
    }
    return chain;
  };
}
