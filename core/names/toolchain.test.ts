import { expect, test } from "vitest";
import { isToolchainFile } from "./toolchain.ts";

test.each([
  "/opt/intel/oneapi/compiler/2025.3/bin/compiler/../../include/sycl/usm.hpp",
  "/opt/intel/oneapi/compiler/2023.2.0/linux/include/sycl/image.hpp",
  "/home/me/llvm/build/bin/../include/sycl/kernel.hpp",
  "/envs/dpcpp/include/sycl/detail/builtins/math_functions.inc",
  "/envs/dpcpp/include/sycl/handler.hpp",
  "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/cmath",
  "oneapi/lib/gcc/x86_64-conda-linux-gnu/16.2.0/include/c++/cmath",
  "/usr/lib/llvm-19/lib/clang/19/include/__clang_cuda_math.h",
  "/usr/include/math.h",
  "/usr/include/x86_64-linux-gnu/bits/mathcalls.h",
  "C:\\Program Files\\Microsoft Visual Studio\\2022\\Community\\VC\\Tools\\MSVC\\14.38.33130\\include\\cmath",
  "C:\\Program Files (x86)\\Intel\\oneAPI\\compiler\\latest\\include\\sycl\\usm.hpp",
  "/usr/local/cuda-12.4/include/cuda_fp16.hpp",
  "/opt/rocm/include/hip/amd_detail/amd_hip_fp16.h",
])("%s is the toolchain's", (file) => expect(isToolchainFile({ file })).toBe(true));

test.each([
  "include/infer/math.hpp",
  "/home/me/app/include/math.hpp",
  "/home/me/app/include/sycl/kernels.hpp",
  "/home/me/app/src/sycl/vector.hpp",
  "/home/me/oneapi/app/include/math.hpp",
  "/home/me/app/cuda/kernels.cuh",
  "/usr/include/eigen3/Eigen/src/Core/MathFunctions.h",
  "/usr/local/include/Kokkos_Complex.hpp",
  "/envs/dpcpp/bin/compiler/../../include/boost/math/special_functions/gamma.hpp",
])("%s is the user's", (file) => expect(isToolchainFile({ file })).toBe(false));

test("a path is read with its directory", () => {
  expect(isToolchainFile({ file: "include/math.h", directory: "/usr" })).toBe(true);
  expect(isToolchainFile({ file: "include/math.h", directory: "/usr/src/app" })).toBe(false);
});
