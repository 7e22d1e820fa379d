import type { ReactNode } from "react";
import { Command } from "../widgets/command.tsx";
import { Dialog } from "../widgets/dialog.tsx";

const RECIPES = [
  {
    title: "SYCL with icpx",
    commands: "icpx -fsycl -save-temps *.cpp -o app",
    text: "Drop the folder. Splitscope picks the linked module, which is what the real splitter gets. Your .o and .a files work too, with no new build.",
  },
  {
    title: "SYCL with CMake",
    commands: `cmake -B build -DCMAKE_EXE_LINKER_FLAGS="-save-temps"\ncmake --build build`,
    text: "This only links again. Drop the build folder. For a shared library, set CMAKE_SHARED_LINKER_FLAGS; either replaces the flags that were there.",
  },
  {
    title: "OpenCL with clang",
    commands: "clang -c -emit-llvm -O2 --target=spir64 kernels.cl -o kernels.bc",
  },
  {
    title: "CUDA with clang",
    commands: "clang++ -c -emit-llvm -O2 --cuda-device-only --cuda-gpu-arch=sm_70 kernels.cu -o kernels.bc",
  },
  {
    title: "HIP with clang",
    commands: "clang++ -c -emit-llvm -O2 --offload-device-only --offload-arch=gfx90a kernels.hip -o kernels.bc",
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
