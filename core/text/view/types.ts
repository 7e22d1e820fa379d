import { nameText, unquote } from "../../module/spelling.ts";
import { type Draft, type Type, TypeTable, type TypeWord } from "../../module/view/types.ts";
import type { Entity } from "../read/entities.ts";
import type { Source } from "../read/source.ts";
import { Lexer, Token } from "../syntax/lexer.ts";
import { type Composite, MAX_ALIAS_LENGTH, readType, type TypeScope } from "../syntax/types.ts";

/** `readType` gives a type as its text, and tells of each part on the way. This makes objects of them. */
export class TextTypes extends TypeTable implements TypeScope {
  readonly layout: string;
  private readonly byText = new Map<string, Type>();
  private readonly byName = new Map<Entity, Draft<Type>>();
  /** Of the structs with an identity, by their text. */
  readonly entities = new Map<string, Entity>();
  private areDefined = false;

  constructor(private readonly source: Source) {
    super(source.hasTypedPointers);
    this.layout = source.settings.get("datalayout")?.value ?? "";
  }

  /** A split reads only integers, so the named types wait for their first mention. */
  private defineAll(): void {
    const { source } = this;
    const { entities } = source;
    this.areDefined = true;
    const defined = entities.ofKind(Token.Local).filter((type) => entities.isDefined(type));
    for (const entity of entities.inTextOrder(defined)) {
      const lexer = new Lexer(source, entities.body(entity).start).ahead();
      if (lexer.word === "opaque") continue;
      const type = this.read(lexer);
      const isStruct = type.kind === "struct" && !type.text.startsWith("%");
      if (!isStruct && type.text.length <= MAX_ALIAS_LENGTH) this.byName.set(entity, type);
      else
        Object.assign(this.struct(entity), {
          kind: "struct",
          parts: isStruct ? type.parts : [type],
          isMarked: isStruct && type.isMarked,
        });
    }
  }

  read(lexer: Lexer): Type {
    return this.spelled(readType(lexer, this));
  }

  named(lexer: Lexer): string {
    if (!this.areDefined) this.defineAll();
    return this.remember(this.struct(this.source.entities.at(lexer)));
  }

  pointer(pointee: string, addressSpace: number): string {
    return this.remember(this.pointerTo(this.spelled(pointee), addressSpace));
  }

  composite(text: string, kind: Composite, items: readonly string[]): void {
    if (this.byText.has(text)) return;
    const numbers = items.filter((item) => /^\d+$/.test(item));
    const parts = items.filter((item) => !/^(?:[-\d".]|vscale$)/.test(item)).map((item) => this.spelled(item));
    const isMarked = items.includes("...") || items.includes("vscale");
    let type: Type;
    if (kind === "target") type = this.of(kind, { parts, name: unquote(items[0] ?? ""), numbers: numbers.map(Number) });
    else if (kind === "vector" && items.length === 1)
      type = this.of("struct", { parts: parts[0].parts, isMarked: true });
    else type = this.of(kind, { parts, isMarked, size: BigInt(numbers[0] ?? 0) });
    this.byText.set(text, type);
  }

  private struct(entity: Entity): Draft<Type> {
    const { entities } = this.source;
    let type = this.byName.get(entity);
    if (!type) {
      const name = entities.name(entity);
      this.byName.set(entity, (type = this.identified(name, `%${name ? nameText(name) : entities.number(entity)}`)));
      this.entities.set(type.text, entity);
    }
    return type;
  }

  private remember(type: Type): string {
    this.byText.set(type.text, type);
    return type.text;
  }

  private spelled(text: string): Type {
    let type = this.byText.get(text);
    if (!type) {
      const [, word, size] = /^(i|b|ptr)(?=\d| |$)\D*(\d*)/.exec(text) ?? [];
      const kind = word === "i" ? "integer" : word === "b" ? "byte" : word ? "pointer" : (text as TypeWord);
      this.byText.set(text, (type = this.of(kind, { size: Number(size ?? 0) })));
    }
    return type;
  }
}
