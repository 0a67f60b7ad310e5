import { createHash } from "node:crypto";

/** A short hash of plain data: 96 bits, in hexadecimal. */
export function hashOf(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 24);
}
