// The other end of a ThreadedWriter. It answers each order once.

import { parentPort } from "node:worker_threads";
import { FileWriter } from "./file-writer.ts";
import type { Answer, Order } from "./threaded-writer.ts";

const writer = new FileWriter();
let failure: Answer = null;

parentPort!.on("message", (order: Order) => {
  try {
    if (order === "finish") writer.finish();
    else if (!failure) {
      const { paths, ends, bytes } = order;
      paths.forEach((path, index) => writer.write(path, bytes.subarray(ends[index - 1] ?? 0, ends[index])));
    }
  } catch (error) {
    const { message, syscall, errno, path } = error as NodeJS.ErrnoException;
    failure ??= { message, syscall, errno, path };
  }
  parentPort!.postMessage(failure);
});
