import { existsSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";

const SOCKETS = "/proc/net/tcp";
const ESTABLISHED = "01";

/** As that list has it on a little-endian machine: 127.0.0.1:80 is 0100007F:0050. */
function endpoint(address = "", port = 0): string {
  const hex = (value: number, digits: number): string => value.toString(16).toUpperCase().padStart(digits, "0");
  const bytes = address.split(".").map((byte) => hex(Number(byte), 2));
  return `${bytes.reverse().join("")}:${hex(port, 4)}`;
}

/**
 * Whether a loopback connection may come from another account than ours or root's. Linux lists each socket with its
 * owner. A system without that list cannot tell, and then the answer is no.
 */
export function isOtherAccount({ remoteAddress, remotePort, localAddress, localPort }: Socket): boolean {
  const rows = existsSync(SOCKETS) ? readFileSync(SOCKETS, "latin1").trim().split("\n").slice(1) : [];
  const peer = ` ${endpoint(remoteAddress, remotePort)} ${endpoint(localAddress, localPort)} ${ESTABLISHED} `;
  const owner = rows
    .find((row) => row.includes(peer))
    ?.trim()
    .split(/\s+/)[7];
  return rows.length > 0 && owner !== "0" && owner !== String(process.getuid?.());
}
