import type { Trial } from "./trials.ts";

export interface HazardTrial extends Trial {
  readonly effect: "hangs" | "crashes";
}

const KERNEL = 'define spir_kernel void @k() "sycl-module-id"="a" {\n  ret void\n}';

const doublingChain = Array.from({ length: 40 }, (_, i) => `@v${i + 1} = global [2 x ptr] [ptr @v${i}, ptr @v${i}]`);

const LLVM_SPLIT = { tool: "llvm-split", flags: "--split-by-category=kernel" } as const;
const POST_LINK = { tool: "post-link", flags: "-split=kernel -device-globals" } as const;
const POST_LINK_2022 = { tool: "post-link-2022", flags: "-split=kernel" } as const;

const HAZARDS = [
  { name: "initializer-cycle", effect: "hangs", runs: [LLVM_SPLIT, POST_LINK], text: "@ring = global ptr @ring" },
  {
    name: "doubling-chain",
    effect: "hangs",
    runs: [LLVM_SPLIT, POST_LINK],
    text: `@v0 = global i32 0\n${doublingChain.join("\n")}`,
  },
  {
    name: "personality-cycle",
    effect: "hangs",
    runs: [LLVM_SPLIT, POST_LINK],
    text: "define void @unwinder() personality ptr @unwinder { ret void }",
  },
  {
    name: "recursion-above-image-scope",
    effect: "hangs",
    runs: [POST_LINK],
    text: `@scoped = global i32 0 "sycl-device-global-size"="4" "sycl-unique-id"="s" "sycl-device-image-scope"
      define spir_kernel void @recursive() { store i32 1, ptr @scoped  call void @recursive()  ret void }`,
  },
  {
    name: "declared-with-prefix",
    effect: "crashes",
    runs: [LLVM_SPLIT, POST_LINK],
    text: `@tag = global i32 0
      define void @tagged() prefix ptr @tag { ret void }
      define spir_kernel void @user() personality ptr @tagged { ret void }`,
  },
  {
    name: "copied-with-prefix",
    effect: "crashes",
    runs: [POST_LINK_2022],
    text: `@tag = internal constant i32 7
      define void @tagged() prefix ptr @tag { ret void }
      define spir_kernel void @user() { call void @tagged()  ret void }`,
  },
  {
    name: "block-address",
    effect: "crashes",
    runs: [LLVM_SPLIT],
    text: `@resume = global ptr blockaddress(@loop, %again)
      define void @loop() { br label %again  again: ret void }`,
  },
  {
    name: "bare-used-kernel",
    effect: "crashes",
    runs: [POST_LINK, POST_LINK_2022],
    text: `@llvm.used = appending global [1 x ptr] [ptr @k], section "llvm.metadata"
      @launch = global ptr @k`,
  },
  {
    name: "cast-simd-helper",
    effect: "crashes",
    runs: [POST_LINK],
    text: `declare void @_Z33__regcall3____builtin_invoke_simdXX(ptr addrspace(4), ptr)
      define void @helper(ptr %f) { call void %f()  ret void }
      define void @target() !sycl_explicit_simd !{} { ret void }
      define spir_kernel void @caller() {
        %cast = addrspacecast ptr @helper to ptr addrspace(4)
        call void @_Z33__regcall3____builtin_invoke_simdXX(ptr addrspace(4) %cast, ptr @target)
        ret void
      }`,
  },
  {
    name: "short-work-group-size",
    effect: "crashes",
    runs: [{ tool: "post-link-2022", flags: "-split=kernel -emit-program-metadata" }],
    text: "define spir_kernel void @sized() !reqd_work_group_size !{i32 64} { ret void }",
  },
  {
    name: "entry-point-lost-in-join",
    effect: "crashes",
    runs: [{ tool: "post-link-2022", flags: "-symbols" }],
    text: `$pair = comdat any
      define spir_kernel void @ordinary() comdat($pair) { ret void }
      define spir_kernel void @vector() comdat($pair) !sycl_explicit_simd !{} { ret void }`,
  },
] as const;

/** Inputs that a real tool does not survive. */
export const HAZARD_TRIALS: readonly HazardTrial[] = HAZARDS.flatMap(({ name, effect, runs, text }) => {
  const bytes = Buffer.from(`target triple = "spir64-unknown-unknown"\n${text}\n${KERNEL}\n`);
  return runs.map((run) => ({ ...run, name: `${name}.ll`, bytes, effect }));
});
