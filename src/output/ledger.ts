import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { explainFileError } from "../support/files.ts";
import { RememberedSet } from "../support/user-state.ts";

/** The digests of all that this user's commands have written. It is kept apart from the outputs, which are often published. */
export const LEDGER = new RememberedSet("outputs");

export async function digestOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  } catch (error) {
    throw explainFileError(error, path);
  }
  return hash.digest("base64url").slice(0, 22);
}
