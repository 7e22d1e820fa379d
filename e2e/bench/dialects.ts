import { dirname, join } from "node:path";
import { POST_LINK, POST_LINK_2022 } from "../conformance/real-tools.ts";

/** It writes bitcode that both oneAPI and LLVM 22 read. */
export const ONEAPI_LINK = join(dirname(POST_LINK), "llvm-link");

/** A form of the generated shapes. Two of the real tools cannot take the usual one. */
export interface Dialect {
  /** Assembles and links it. */
  readonly linker: string;
  readonly respell: (text: string) => string;
}

export const DIALECTS = {
  spir: { linker: ONEAPI_LINK, respell: (text) => text },
  typed: {
    linker: join(dirname(POST_LINK_2022), "../bin-llvm/llvm-link"),
    respell: (text) =>
      text
        .replaceAll(
          "%target = load ptr, ptr addrspace(1) %data",
          "%address = load i32, ptr addrspace(1) %data\n  %target = inttoptr i32 %address to void (ptr addrspace(1))*",
        )
        .replaceAll("(ptr @", "(void (ptr addrspace(1))* @")
        .replaceAll("ptr addrspace(1)", "i32 addrspace(1)*"),
  },
  amdgcn: {
    linker: ONEAPI_LINK,
    respell: (text) =>
      text
        .replace("spir64-unknown-unknown", "amdgcn-amd-amdhsa")
        .replaceAll("spir_kernel", "amdgpu_kernel")
        .replaceAll("linkonce_odr spir_func", "internal")
        .replaceAll(" spir_func", ""),
  },
} satisfies Record<string, Dialect>;

export type DialectName = keyof typeof DIALECTS;
