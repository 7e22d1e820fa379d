import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { appServer, LOOPBACK } from "./server.ts";

const NOBODY = 65534;
const VISIT = `const [user, url] = process.argv.slice(1);
process.setuid(Number(user));
require("node:http").get(url, (response) => console.log(response.resume().statusCode));`;

// Only root can start a program as another account.
test.runIf(process.platform === "linux" && process.getuid() === 0)(
  "another account can neither use the browser's address nor use it up",
  async () => {
    const { server, launch } = appServer("public", () => []);
    await once(server.listen(0, LOOPBACK), "listening");
    const url = `http://${LOOPBACK}:${server.address().port}${launch}`;
    const statusFor = async (user) =>
      Number((await promisify(execFile)(process.execPath, ["-e", VISIT, String(user), url])).stdout);
    try {
      expect([await statusFor(NOBODY), await statusFor(0)]).toEqual([403, 303]);
    } finally {
      server.close();
    }
  },
);
