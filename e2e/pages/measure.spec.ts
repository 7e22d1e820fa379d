import { readFileSync } from "node:fs";
import { SHIPPED } from "../fixtures/shipped/recorded.ts";
import { expect, test } from "./app.ts";

test("sizes say whether they are a rough guide, exact or counted", async ({ app }) => {
  await app.visit("example=esimd&mode=auto");
  await expect(app.summary).toContainText(/~[\d.]+ kB as a rough guide/);

  await app.open({ "kernels.ll": readFileSync("e2e/fixtures/shipped/kernels.ll"), "app.so": SHIPPED["compressed.so"] });
  await expect(app.summary).toContainText(/^4 images [\d.]+ kB shipped \(.* compressed\)/);
  await app.mode("None").click();
  await expect(app.summary).toContainText(/^1 image ~[\d.]+ kB shipped/);
});
