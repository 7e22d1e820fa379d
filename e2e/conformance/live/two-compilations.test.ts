import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ICPX, inTemporaryFolder, outputOf, SPLITSCOPE } from "../real-tools.ts";

/** Has all that differs between compilations: paths in strings, random ids, and names that are local to the source. */
const SOURCE = `#include <sycl/sycl.hpp>
#include "include/slope.hpp"
namespace { struct Hidden { float *p; void operator()() const { *p += 1; } }; }
static constexpr sycl::specialization_id<int> size{3};
static sycl::ext::oneapi::experimental::device_global<int> counter;
template <class Work> void checked(Work work, float *p) { assert(*p > 0); work(); }
static void inner(sycl::queue &q, float *p) { q.single_task([=] { checked([] { counter.get()++; }, p); }); }
void run(sycl::queue &q, float *p) {
  inner(q, p);
  q.single_task(Hidden{p});
  q.submit([&](sycl::handler &h) { h.single_task([=](sycl::kernel_handler k) { *p = slope(*p, k.get_specialization_constant<size>()); }); });
}`;
const HEADER = "#include <cmath>\ninline float slope(float base, int head) { return std::pow(base, head); }\n";

test("two compilations in different folders are no change, as objects or as libraries", () =>
  inTemporaryFolder((root) => {
    const [first, second] = ["a", "another/longer-folder"].map((name) => {
      const at = (path) => join(root, name, path);
      mkdirSync(at("include"), { recursive: true });
      writeFileSync(at("app.cpp"), SOURCE);
      writeFileSync(at("include/slope.hpp"), HEADER);
      outputOf(ICPX, ["-fsycl", "-fPIC", "-O2", "-g", "-c", at("app.cpp"), "-o", at("app.o")]);
      outputOf(ICPX, ["-fsycl", "-shared", at("app.o"), "-o", at("app.so")]);
      return at;
    });
    const json = (...words) => JSON.parse(outputOf(process.execPath, [SPLITSCOPE, ...words, "--json"]));
    const still = { kernels: { added: [], removed: [], changed: [], same: 3 }, requirements: [] };
    for (const file of ["app.o", "app.so"])
      expect(json("diff", first(file), second(file), "--max-growth", "0")).toMatchObject({ ...still, unchanged: true });
    expect(json("diff", first("app.o"), second("app.so"))).toMatchObject({ ...still, compared: "names" });
    expect(json("why", first("app.o"), "--feature", "fp64").causes).toMatchObject([
      { file: expect.stringMatching(/include\/slope\.hpp$/), line: 2, kind: "promoted" },
    ]);
  }));
