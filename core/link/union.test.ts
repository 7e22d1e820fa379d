import { expect, test } from "vitest";
import { doublingMetadata } from "../module/fixtures/metadata.ts";
import { attachmentOf } from "../module/metadata.ts";
import { read } from "../text/testing.ts";
import { unite } from "./union.ts";

test("metadata has the union's symbols, and a node that is named twice stays one node", () => {
  const { module } = unite("both", [read("declare void @first()"), read(doublingMetadata(60))]);
  let node = attachmentOf(module, 1, "tree");
  for (let level = 0; level < 60; level++) {
    expect(node[0] === node[1]).toBe(true);
    node = node[0];
  }
  expect(node).toEqual([{ symbol: 1 }]);
});

test("metadata as deep as bitcode can hold does not overflow the stack", () => {
  let chain = [];
  for (let level = 0; level < 50_000; level++) chain = ["link", chain];
  const deep = Object.assign(read("declare void @f()"), { attachments: { chain: new Map([[0, chain]]) } });
  expect(unite("deep", [deep]).module.attachments.chain.get(0)[0]).toBe("link");
});
