import { bottomUp, cached, remembered } from "../../module/cached.ts";
import { isFloatKind } from "../../module/floats.ts";
import { SYMBOL_KINDS, type SymbolId } from "../../module/module.ts";
import { commaList, flagWords, nameText, quoted } from "../../module/spelling.ts";
import { partsOf } from "../../module/view/constants.ts";
import { CAST_OPCODES, FLAGS } from "../../module/view/operations.ts";
import { braced } from "../../module/view/types.ts";
import type {
  Aggregate,
  Attributes,
  Body,
  Constant,
  Expression,
  Local,
  Operation,
  Value,
} from "../../module/view/view.ts";
import type { BitcodeFile } from "../bitcode.ts";
import { SPLATS_SINCE } from "../view/dialect.ts";
import type { BitcodeView } from "../view/view.ts";
import { attributesText } from "./attribute-text.ts";
import { floatText } from "./float-text.ts";
import { MetadataText } from "./metadata-text.ts";

/** The variables, the aliases, the ifuncs and the functions. */
export const symbolsByKind = cached(({ symbols }: BitcodeFile): SymbolId[][] =>
  SYMBOL_KINDS.map((kind) => [...symbols.keys()].filter((symbol) => symbols[symbol].kind === kind)),
);

const symbolNumbers = cached((file: BitcodeFile) => {
  const unnamed = symbolsByKind(file).flatMap((symbols) => symbols.filter((id) => !file.symbols[id].name));
  return new Map(unnamed.map((id, number) => [id, number]));
});

/** What a body calls its values and blocks, with the `%`. What has no name is numbered, all in one count. */
export class LocalNames {
  readonly parameters: readonly string[];
  readonly blocks: string[] = [];
  /** By place. Empty for an instruction without a result. */
  readonly results: readonly string[];
  readonly isEntryNamed: boolean;

  constructor(body: Body) {
    const names = body.names();
    let unnamed = 0;
    const nameOf = (local: Local): string => (names.has(local) ? `%${nameText(names.get(local)!)}` : `%${unnamed++}`);
    this.isEntryNamed = names.has(body.blocks[0]);
    this.parameters = body.parameters.map(nameOf);
    this.results = body.instructions.map((instruction, place) => {
      const block = body.blocks.at(this.blocks.length);
      if (block?.start === place) this.blocks.push(nameOf(block));
      return instruction.type.kind === "void" ? "" : nameOf(instruction);
    });
  }

  of(local: Local): string {
    if (local.kind === "instruction") return this.results[local.place];
    return (local.kind === "block" ? this.blocks : this.parameters)[local.index];
  }
}

const flagsText = remembered((flags: number) => ` ${flagWords(flags, FLAGS).join(" ")}`);

/** The opcode, its flags and its operator. The flags from `tail` on stand elsewhere. */
export function operationHead({ opcode, flags, operator }: Operation): string {
  const own = flags & (FLAGS.tail - 1);
  return opcode + (own ? flagsText(own) : "") + (operator && ` ${operator}`);
}

/** Spells values, and keeps what one printing, of a module or of a symbol, has spelled and numbered so far. */
export class Printer {
  /** Of the function that is being printed. */
  locals: LocalNames | undefined;
  readonly metadata: MetadataText;
  /** The numbers of the groups of function attributes, by their text. */
  readonly groups = new Map<string, number>();
  private readonly constantText = bottomUp(
    partsOf,
    (constant): string => this.view.bitcode.records.withinLimit(this.spell(constant)),
    "",
  );
  private readonly blocksOf = remembered((owner: SymbolId) => {
    const body = this.view.symbol(owner).body();
    return body ? new LocalNames(body).blocks : [];
  });

  constructor(
    readonly file: BitcodeFile,
    readonly view: BitcodeView,
    extent: "module" | "symbol",
  ) {
    this.metadata = new MetadataText(this, extent === "module");
  }

  text(value: Value): string {
    if (value.kind === "node" || value.kind === "string") return this.metadata.mention(value);
    const isLocal = value.kind === "instruction" || value.kind === "parameter" || value.kind === "block";
    if (!isLocal) return this.constantText(value);
    return this.locals?.of(value) || this.view.bitcode.fail(undefined, "a value is used where it is not known");
  }

  /** For example `i32 7`. */
  typed(value: Value): string {
    return `${value.type.text} ${this.text(value)}`;
  }

  typedList(values: readonly Value[], from = 0, to = values.length): string {
    let text = "";
    for (let at = from; at < to; at++) text += `${at > from ? ", " : ""}${this.typed(values[at])}`;
    return text;
  }

  /** For example ` #2`; empty if there are no function attributes. */
  group({ own }: Attributes): string {
    const text = attributesText(own, true);
    if (text && !this.groups.has(text)) this.groups.set(text, this.groups.size);
    return text && ` #${this.groups.get(text)}`;
  }

  /** A splat with all its lanes. */
  inFull({ type, operands }: Aggregate): string {
    const lane = this.typed(operands[0]);
    return `<${`${lane}, `.repeat(Math.max(0, type.size - 1))}${lane}>`;
  }

  private spell(constant: Constant): string {
    const { version } = this.view;
    const { type } = constant;
    switch (constant.kind) {
      case "symbol": {
        const { name } = this.file.symbols[constant.index];
        return `@${name ? nameText(name) : symbolNumbers(this.file).get(constant.index)}`;
      }
      case "number":
        if (isFloatKind(type.kind)) return floatText(type.kind, constant.value, version);
        return type === this.view.types.boolean ? `${constant.value !== 0n}` : `${constant.value}`;
      case "zero":
        if (type.kind === "vector" && type.parts[0].kind === "pointer" && version >= 23)
          return `splat (${type.parts[0].text} null)`;
        return type.kind === "pointer" ? "null" : type.kind === "token" ? "none" : "zeroinitializer";
      case "bytes":
        return `c${quoted(constant.bytes)}`;
      case "splat":
        return version >= SPLATS_SINCE || type.isMarked
          ? `splat (${this.typed(constant.operands[0])})`
          : this.inFull(constant);
      case "aggregate": {
        const items = this.typedList(constant.operands);
        if (type.kind === "vector") return `<${items}>`;
        return type.kind === "array" ? `[${items}]` : braced(items, type.isMarked);
      }
      case "expression":
        return this.expression(constant);
      default:
        return constant.kind;
    }
  }

  private expression(expression: Expression): string {
    const { opcode, type, operands, subject, indexes } = expression;
    const [first] = operands;
    if (opcode === "asm") return operationHead(expression);
    if (opcode === "dso_local_equivalent" || opcode === "no_cfi") return `${opcode} ${this.text(first)}`;
    if (opcode === "blockaddress") return `blockaddress(${this.text(first)}, ${this.blockName(first, indexes[0])})`;
    const items = commaList(
      operands.length,
      (index) => (index === indexes[0] ? "inrange " : "") + this.typed(operands[index]),
    );
    const target = CAST_OPCODES.has(opcode) ? ` to ${type.text}` : "";
    return `${operationHead(expression)} (${subject ? `${subject.text}, ` : ""}${items}${target})`;
  }

  private blockName(owner: Constant, block: number): string {
    const name = owner.kind === "symbol" ? this.blocksOf(owner.index)[block] : undefined;
    return name ?? this.view.bitcode.fail(undefined, "an address has no block");
  }
}
