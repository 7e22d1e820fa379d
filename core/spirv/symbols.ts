import { blankSymbol } from "../module/indexing.ts";
import type { Metadata } from "../module/metadata.ts";
import { type Linkage, type ModuleSymbol } from "../module/module.ts";
import { aspectFinder } from "./aspects.ts";
import { type Instruction, LINKAGE, Op } from "./instructions.ts";
import { type Global, idsIn, type Outline } from "./outline.ts";

const DECORATION = { constant: 22, vectorCompute: 5626 };
const LINKAGE_TYPE = { import: 1, linkOnce: 2 };
const EXECUTION_MODES: Readonly<Record<string, number>> = { reqd_work_group_size: 17, intel_reqd_sub_group_size: 35 };
/** LLVM's address space for each storage class. */
const ADDRESS_SPACES: Readonly<Record<number, number>> = { 0: 2, 1: 1, 4: 3, 5: 1, 8: 4 };

/** One symbol. A kernel may have two ids: its function, and an entry point of the same name that only calls it. */
export interface SpirvSymbol extends Global {
  readonly name: string;
  readonly ids: number[];
  isKernel: boolean;
}

function annotation(outline: Outline, ids: readonly number[], opcode: Op, kind: number): Instruction | undefined {
  for (const id of ids) {
    for (const instruction of outline.annotations.get(id) ?? [])
      if (instruction.opcode === opcode && instruction.word(2) === kind) return instruction;
  }
  return undefined;
}

export function entitiesOf(outline: Outline): SpirvSymbol[] {
  const entities = Array.from(outline.globals, ([id, global]) => {
    const linkName = annotation(outline, [id], Op.Decorate, LINKAGE)?.string(3);
    const name = outline.entryPoints.get(id) ?? linkName ?? outline.names.get(id) ?? "";
    return { ...global, name, ids: [id], isKernel: outline.entryPoints.has(id) };
  });
  const wrapped = new Map(
    entities.filter(({ isKernel, body }) => !isKernel && body.length > 0).map((it) => [it.name, it]),
  );
  return entities.filter((entity) => {
    const inner = entity.isKernel && wrapped.get(entity.name);
    if (!inner) return true;
    inner.ids.push(entity.ids[0]);
    inner.isKernel = true;
    inner.size += entity.size;
    inner.debugSize += entity.debugSize;
    return false;
  });
}

export function describeSymbol(
  outline: Outline,
  { name, ids, isKernel, header, body, size, debugSize }: SpirvSymbol,
  counted: Set<number>,
): ModuleSymbol {
  const isFunction = header.opcode === Op.Function;
  const linkDecoration = annotation(outline, ids, Op.Decorate, LINKAGE);
  const linkType = linkDecoration?.word(linkDecoration.size / 4 - 1);
  const isDefined = isFunction ? body.length > 0 : linkType !== LINKAGE_TYPE.import;
  const shared: Linkage = linkType === LINKAGE_TYPE.linkOnce ? "linkonce_odr" : "external";
  // A constant that several initializers share counts for the first, so that sizes add up.
  if (isDefined && !isFunction) idsIn(outline, header, counted, (constant) => (size += constant.size));
  return {
    ...blankSymbol(),
    name,
    kind: isFunction ? "function" : "variable",
    isDefined,
    linkage: linkDecoration || isKernel || !isDefined ? shared : "internal",
    isConstant: annotation(outline, ids, Op.Decorate, DECORATION.constant) !== undefined,
    addressSpace: isFunction ? 0 : (ADDRESS_SPACES[header.word(3)] ?? 0),
    convention: isKernel ? "spir_kernel" : isFunction ? "spir_func" : "other",
    hasIrregularCall: body.some(({ opcode }) => opcode === Op.FunctionPointerCall),
    returnsAtOnce: body[0]?.opcode === Op.Return,
    instructionCount: body.length,
    size: isDefined ? size : 0,
    debugSize,
  };
}

/** The few LLVM attachments that have a counterpart in SPIR-V. */
export const ATTACHMENT_KINDS = ["sycl_explicit_simd", "sycl_used_aspects", ...Object.keys(EXECUTION_MODES)];

export function attachmentIn(outline: Outline, { ids, body }: SpirvSymbol, kind: string): Metadata[] | undefined {
  if (kind === "sycl_explicit_simd") return annotation(outline, ids, Op.Decorate, DECORATION.vectorCompute) && [];
  const values =
    kind === "sycl_used_aspects"
      ? [...new Set(body.map(aspectFinder(outline)))].filter((aspect) => aspect !== undefined)
      : annotation(outline, ids, Op.ExecutionMode, EXECUTION_MODES[kind])?.words(3);
  return values?.length ? values.map((value) => ({ width: 32, value: value | 0 })) : undefined;
}
