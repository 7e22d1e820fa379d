import { REPORT_MARK } from "./saved-report.ts";

interface Lookalike {
  readonly pattern: RegExp;
  /** With its article. */
  readonly noun: string;
  readonly hint: string;
}

const COMPILE_SYCL =
  "icpx -fsycl -fsycl-device-only FILE gives the bitcode of one source; object files from icpx -fsycl -c open too.";

const COMPILE_CUDA = "Compile the source with clang --cuda-device-only --offload-arch=ARCH -emit-llvm -c.";

const UNPACK = "Unpack it and open the folder, or make a zip of it.";

export const WHAT_OPENS =
  "Splitscope opens LLVM bitcode and text, object files, archives, offload bundles, file tables, SPIR-V, programs and zip files.";

/** Files that people take for device code. The first that matches names it. */
const LOOKALIKES: readonly Lookalike[] = [
  // oxlint-disable no-control-regex
  { pattern: /^\x1f\ufffd\x08|^\ufffd7zXZ|^BZh\d1AY|^7z\ufffd/, noun: "a compressed file", hint: UNPACK },
  { pattern: /^[^]{257}ustar[\0 ]/, noun: "a tar file", hint: UNPACK },
  { pattern: /^\ufffd{2,4}\x07\0\0\x01|^\ufffd{2,4}\x0c\0\0\x01/, noun: "a macOS object file", hint: WHAT_OPENS },
  { pattern: /^P\ufffdU\ufffd/, noun: "a CUDA fat binary", hint: COMPILE_CUDA },
  { pattern: /^(?:[ -~\n\r]\0){8}/, noun: "UTF-16 text without a byte-order mark", hint: "Save it as UTF-8." },
  {
    pattern: /^BC(?:\ufffd|\?\?|\u00c0\u00de|\u2514)/,
    noun: "bitcode that was saved as text",
    hint: "Write it with -o, not with a redirect.",
  },
  { pattern: /^[^\n]*\0/, noun: "binary data", hint: WHAT_OPENS },
  // oxlint-enable no-control-regex
  { pattern: /^\.version \d+\.\d/m, noun: "PTX assembly", hint: COMPILE_CUDA },
  {
    pattern: /^[ \t]*OpCapability /m,
    noun: "SPIR-V assembly",
    hint: "Open the binary .spv file, which spirv-as makes from it.",
  },
  {
    pattern: /^[ \t]*\.(?:text|file|amdgcn_target)\b/m,
    noun: "assembly",
    hint: "Compile with -emit-llvm to get LLVM IR.",
  },
  { pattern: /^\[SYCL\//, noun: "a property file", hint: "Open it together with its file table and the images." },
  { pattern: /^version https:\/\/git-lfs/, noun: "a Git LFS pointer", hint: "Fetch the real file with git lfs pull." },
  { pattern: REPORT_MARK, noun: "a saved report", hint: "It holds no code. Give the files that it was made from." },
  {
    pattern: /^\s*<(?:!doctype|html)/i,
    noun: "a web page",
    hint: "Download the raw file, not the page that shows it.",
  },
  {
    pattern: /^[ \t]*(?:gpu\.module|func\.func|llvm\.func) /m,
    noun: "MLIR",
    hint: "Convert it with mlir-translate --mlir-to-llvmir.",
  },
  { pattern: /^[^;\n]*\b__global__ /m, noun: "CUDA or HIP source", hint: COMPILE_CUDA },
  {
    pattern: /^(?:__)?kernel void /m,
    noun: "OpenCL source",
    hint: "Compile it with clang --target=spir64 -emit-llvm -c.",
  },
  {
    pattern:
      /^[ \t]*(?:# ?(?:include|pragma|define|\d+ ")|(?:template|namespace|using|typedef)\b|(?:int|void|float) \w+\()/m,
    noun: "C or C++ source",
    hint: COMPILE_SYCL,
  },
];

export function lookalikeOf(head: string): Lookalike | undefined {
  return LOOKALIKES.find(({ pattern }) => pattern.test(head));
}
