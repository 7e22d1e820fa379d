import { isNode } from "../../module/view/nodes.ts";
import type { Attachment, BasicBlock, Body, Instruction } from "../../module/view/view.ts";

const isLoopHint = ({ kind }: Attachment): boolean => kind === "llvm.loop";

/** `OpLoopMerge`, for the branch of a loop with a hint about unrolling (`LLVMToSPIRVBase::getLoopControl`). */
export function loopControlWords({ attachments }: Instruction): number {
  if (attachments.length === 0) return 0;
  for (const hint of attachments.find(isLoopHint)?.node.items() ?? []) {
    const name = isNode(hint) && hint.name === "" ? hint.items()[0] : undefined;
    const text = typeof name === "object" && name?.kind === "string" ? name.text : "";
    if (text === "llvm.loop.unroll.enable" || text === "llvm.loop.unroll.disable") return 4;
    if (text === "llvm.loop.unroll.count" || text === "llvm.loop.unroll.full") return 5;
  }
  return 0;
}

/** A block that the translator adds, and names after one of the function's. */
export interface AddedBlock {
  readonly beside: BasicBlock;
  readonly suffix: string;
}

/**
 * The translator runs `LoopSimplify`, which gives each loop a block of its own before it and after it, unless it has
 * those. A loop is taken to be the blocks from the target of its backward branch to that branch.
 */
export function addedBlocks({ blocks, instructions }: Body): AddedBlock[] {
  const branches = blocks.map((_, index) => instructions[(blocks[index + 1]?.start ?? instructions.length) - 1]);
  const successorsOf = (block: number): BasicBlock[] => branches[block].operands.filter((to) => to.kind === "block");
  const firstPredecessors = new Int32Array(blocks.length);
  const entryCounts = new Int32Array(blocks.length);
  const loops: { header: BasicBlock; latch: number }[] = [];
  for (let from = blocks.length - 1; from >= 0; from--) {
    const { operands, attachments } = branches[from];
    for (const to of operands) {
      if (to.kind !== "block") continue;
      firstPredecessors[to.index] = from;
      if (from < to.index) entryCounts[to.index]++;
      else if (from === to.index || attachments.some(isLoopHint)) loops.push({ header: to, latch: from });
    }
  }

  const added: AddedBlock[] = [];
  for (const { header, latch } of loops) {
    const first = header.index;
    if (entryCounts[first] > 1 || successorsOf(firstPredecessors[first]).length > 1)
      added.push({ beside: header, suffix: ".preheader" });
    for (const exit of new Set([...successorsOf(first), ...successorsOf(latch)])) {
      const isOutside = exit.index < first || exit.index > latch;
      if (isOutside && firstPredecessors[exit.index] < first) added.push({ beside: exit, suffix: ".loopexit" });
    }
  }
  return added;
}
