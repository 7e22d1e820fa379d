import { expect, test } from "vitest";
import { shortLabels } from "./short-labels.ts";

test("what fits stays, and folders and extensions go first", () => {
  expect(shortLabels(["main.cpp", "instances/attention-instance-*", "cross_entropy_loss_back.cpp"], 24)).toEqual([
    "main.cpp",
    "attention-instance-*",
    "cross_entropy_loss_back",
  ]);
});

test("the commonest words go next", () => {
  const names = ["multiply_matrix_by_vector_q4", "multiply_matrix_by_vector_q8", "multiply_matrix_by_matrix_q4"];
  expect(shortLabels(names, 14)).toEqual(["…by_vector_q4", "…by_vector_q8", "…by_matrix_q4"]);
});

test("a folder stays where it is all that differs", () => {
  const [first, second] = shortLabels(["forward/convolution.cpp", "reverse/convolution.cpp"], 16);
  expect(first).toMatch(/^forward/);
  expect(second).toMatch(/^reverse/);
});

test.each([12, 24])("different names get different labels of %i characters", (width) => {
  const words = ["attention", "instance/", "q4-", "<64, ", "_kernel", ".cpp", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"];
  const nameOf = (number: number) => number.toString(words.length).replace(/./g, (digit) => words[Number(digit)]);
  const labels = shortLabels(
    Array.from({ length: 3000 }, (_, number) => nameOf(number)),
    width,
  );
  expect(new Set(labels).size).toBe(3000);
  expect(labels.filter(({ length }) => length > width)).toEqual([]);
});
