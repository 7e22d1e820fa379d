import type { ReactNode } from "react";
import { Command } from "../widgets/command.tsx";
import { Dialog } from "../widgets/dialog.tsx";

const RECIPES = [
  {
    title: "SYCL with icpx",
    commands: "icpx -fsycl -c *.cpp\nmkdir -p temps\nicpx -fsycl -save-temps=obj *.o -o temps/app",
    text: "Drop temps. Splitscope picks the linked module, which is what the real splitter gets. Your .o and .a files work too, with no new build.",
  },
  {
    title: "SYCL with CMake",
    commands: `cmake -B build -DCMAKE_EXE_LINKER_FLAGS="-save-temps"\ncmake --build build -j1`,
    text: "This only links again, one program at a time, since links can share temporary files. Drop the build folder, and choose the program. For a shared library, set CMAKE_SHARED_LINKER_FLAGS; either replaces the flags that were there.",
  },
  {
    title: "OpenCL with clang",
    commands: "clang --target=spir64 -cl-std=CL2.0 -O2 -emit-llvm -c app.cl",
    text: "Only SYCL code is grouped by source and device feature, so for the rest choose Per kernel or another tool.",
  },
  {
    title: "CUDA with clang",
    commands: "clang --cuda-device-only --offload-arch=sm_80 -O2 -emit-llvm -c app.cu -o app.bc",
  },
  {
    title: "HIP with clang",
    commands: "clang -x hip --cuda-device-only --offload-arch=gfx90a -O2 -emit-llvm -c app.hip -o app.bc",
    text: "Without a CUDA or ROCm installation, add -nogpuinc -nogpulib, and define __global__ and __device__ yourself.",
  },
];

export function GetFile(): ReactNode {
  return (
    <Dialog title="How do I get my file?">
      {RECIPES.map(({ title, commands, text }) => (
        <div key={title} className="stack">
          <h3>{title}</h3>
          <Command text={commands} />
          {text && <p>{text}</p>}
        </div>
      ))}
      <p>
        A shipped program, a .spv file, or a file table with its files opens too. These hold finished images, which you
        can look into but not split again.
      </p>
    </Dialog>
  );
}
