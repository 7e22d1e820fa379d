// The properties of fingerprints, for the tests of each format.

import fc from "fast-check";
import { expect, test } from "vitest";

/** For each function, its steps. Each field of a step is a number below its bound, and changes what the step does. */
type Program = Record<string, number>[][];

interface Format<Style> {
  readonly functionCount: number;
  readonly bounds: Readonly<Record<string, number>>;
  /** Ways to spell one program. */
  readonly plain: Style;
  readonly styles: fc.Arbitrary<Style>;
  /** Of each function. The first must reach all others. */
  readonly fingerprints: (program: Program, style: Style) => string[];
}

export function testFingerprints<Style>({ functionCount, bounds, plain, styles, fingerprints }: Format<Style>): void {
  const step = fc.record(Object.fromEntries(Object.entries(bounds).map(([key, bound]) => [key, fc.nat(bound - 1)])));
  const steps = fc.array(step, { minLength: 1, maxLength: 3 });
  const programs = fc.array(steps, { minLength: functionCount, maxLength: functionCount });

  test("a random program keeps its fingerprints when it is renamed, renumbered, reordered or given debug info", () => {
    const property = fc.property(programs, styles, (program, style) => {
      expect(fingerprints(program, style)).toEqual(fingerprints(program, plain));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("a function's fingerprint changes with any operand, type, memory order or callee that it reaches", () => {
    const keys = fc.constantFrom(...Object.keys(bounds));
    const property = fc.property(programs, fc.nat(functionCount - 1), fc.nat(), keys, (program, index, place, key) => {
      const changed = structuredClone(program);
      const it = changed[index][place % changed[index].length];
      it[key] = (it[key] + 1) % bounds[key];
      expect(fingerprints(changed, plain)[0]).not.toBe(fingerprints(program, plain)[0]);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
}
