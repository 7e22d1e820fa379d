import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ToolId } from "../../core/split/settings.ts";
import { randomModule } from "../fixtures/random-module.ts";
import type { Feature } from "../fixtures/random-symbols.ts";
import { randomUnitCostModule } from "../fixtures/random-unit-cost-module.ts";
import { Random } from "../fixtures/random.ts";
import type { Run } from "./answer.ts";

/** An input and a way to split it. */
export interface Trial extends Run {
  /** A file name. */
  readonly name: string;
  readonly bytes: Buffer;
}

export const titleOf = ({ name, tool, flags }: Trial): string => `${name}: ${tool} ${flags}`.trim();

const TOOL_IDS: readonly ToolId[] = ["post-link", "post-link-2022", "llvm-split", "sycl-linker", "igc", "amdgpu"];

/** What `icpx -fsycl` passes, less the mode and the lowering. */
export const DRIVER_FLAGS =
  "-split-esimd -emit-only-kernels-as-entry-points -symbols -properties -device-globals -emit-param-info -emit-exported-symbols -emit-imported-symbols";

const PER_KERNEL: readonly Run[] = [
  { tool: "post-link", flags: "-split=kernel -symbols -properties" },
  { tool: "post-link-2022", flags: "-split=kernel -symbols" },
  { tool: "llvm-split", flags: "--split-by-category=kernel" },
  { tool: "sycl-linker", flags: "--module-split-mode=kernel" },
  { tool: "igc", flags: "" },
];

function filesIn(folder: string, extension: string): { name: string; bytes: Buffer }[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(extension));
  return names.sort().map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));
}

/** The runs that each case names in its header, as `; TOOL: FLAGS`. */
export function caseTrials(): Trial[] {
  const header = new RegExp(`^; (${TOOL_IDS.join("|")}):(.*)`, "gm");
  return filesIn("e2e/cases", ".ll").flatMap((file) =>
    Array.from(file.bytes.toString().matchAll(header), ([, tool, flags]) => ({
      ...file,
      tool: tool as ToolId,
      flags: flags.trim(),
    })),
  );
}

/** Each case per kernel, with the tools that it was not written for. */
export function crossTrials(): Trial[] {
  return filesIn("e2e/cases", ".ll").flatMap((file) =>
    PER_KERNEL.filter(({ tool }) => !file.bytes.includes(`; ${tool}:`)).map((run) => ({ ...file, ...run })),
  );
}

export function exampleTrials(): Trial[] {
  const runs: Run[] = [
    { tool: "post-link", flags: `-split=auto ${DRIVER_FLAGS}` },
    { tool: "post-link", flags: "-split=kernel -symbols -properties" },
    { tool: "post-link", flags: DRIVER_FLAGS },
    { tool: "llvm-split", flags: "--split-by-category=kernel" },
    { tool: "sycl-linker", flags: "--module-split-mode=source" },
  ];
  // oneAPI cannot read what the newer clang writes for CUDA.
  return filesIn("public/examples", ".bc").flatMap((file) =>
    runs
      .filter(({ tool }) => tool !== "post-link" || !file.name.startsWith("cuda"))
      .map((run) => ({ ...file, ...run })),
  );
}

/** Each stage of the lessons' program, split in every way that the lessons show. oneAPI 2022 cannot read them. */
export function lessonTrials(): Trial[] {
  const runs: Run[] = [
    ...["", "-split=auto ", "-split=source ", "-split=kernel "].map((mode) => mode + DRIVER_FLAGS),
    `-split=auto ${DRIVER_FLAGS.replace("-split-esimd ", "")}`,
  ].map((flags) => ({ tool: "post-link", flags }));
  const programOf = (folder: string): string => join("lessons", folder, "program.bc");
  return readdirSync("lessons")
    .filter((folder) => existsSync(programOf(folder)))
    .sort()
    .flatMap((folder) => {
      const file = { name: `${folder}.bc`, bytes: readFileSync(programOf(folder)) };
      return [...runs, { tool: "igc", flags: "" } as const].map((run) => ({ ...file, ...run }));
    });
}

const RANDOM_FLAGS: Record<ToolId, (random: Random) => string[]> = {
  "post-link": (random) => [
    random.pick(["", "-split=auto", "-split=source", "-split=kernel"]),
    "-symbols -properties",
    ...random.some(["-split-esimd", "-emit-only-kernels-as-entry-points", "-allow-device-image-dependencies"], 0.35),
    ...random.some(
      [
        "-device-globals",
        "-emit-param-info",
        "-emit-exported-symbols",
        "-emit-imported-symbols",
        "-emit-kernel-names",
        "-emit-program-metadata",
      ],
      0.7,
    ),
  ],
  "post-link-2022": (random) => [
    random.pick(["", "-split=auto", "-split=source", "-split=kernel"]),
    "-symbols",
    ...random.some(
      [
        "-split-esimd",
        "-emit-only-kernels-as-entry-points",
        "-emit-param-info",
        "-emit-exported-symbols",
        "-emit-program-metadata",
        "-device-globals",
      ],
      0.4,
    ),
  ],
  "llvm-split": (random) => [`--split-by-category=${random.pick(["kernel", "module-id"])}`],
  "sycl-linker": (random) => [`--module-split-mode=${random.pick(["kernel", "source", "source", "none"])}`],
  igc: () => [],
  amdgpu: (random) => [`-mtriple=amdgcn-amd-amdhsa -j ${random.between(1, 6)}`],
};

/** What an oracle treats in its own way. LLVM's linker, unlike Splitscope, follows mentions in metadata. */
const BEYOND_ORACLE: Partial<Record<ToolId, Feature[]>> = {
  igc: ["aliases", "unnamed", "odd-names"],
  "post-link-2022": ["metadata"],
  "sycl-linker": ["metadata", "debug-info"],
};

/** The seed picks the module and the flags. */
function randomTrial(tool: ToolId, seed: number): Trial {
  const flags = RANDOM_FLAGS[tool](new Random(~seed)).join(" ").trim();
  // With image dependencies, what becomes of an invoke_simd target hangs on the real tool's rewriting.
  const without: Feature[] | undefined = flags.includes("dependencies") ? ["invoke-simd"] : BEYOND_ORACLE[tool];
  const text =
    tool === "amdgpu" ? randomUnitCostModule(seed) : randomModule(seed, { legacy: tool === "post-link-2022", without });
  return { name: `random-${seed}.ll`, bytes: Buffer.from(text), tool, flags };
}

export const randomTrials = (count: number, firstSeed = 0): Trial[] =>
  TOOL_IDS.flatMap((tool) => Array.from({ length: count }, (_, index) => randomTrial(tool, firstSeed + index)));
