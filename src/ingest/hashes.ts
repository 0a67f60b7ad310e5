import { createHash } from "node:crypto";
import type { Derivation } from "../catalog/table.ts";
import type { Settled } from "./findings.ts";
import type { ReadOptions } from "./options.ts";

/** Raised whenever the same bytes and options would give other cells. */
export const READER_VERSION = 2;

const FINGERPRINT_LENGTH = 32;
const PLACED_LENGTH = FINGERPRINT_LENGTH + 6;

function digest(value: unknown, length: number): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, length);
}

export function fingerprintOf(fileHash: string, options: ReadOptions, version = READER_VERSION): string {
  return digest([version, fileHash, options], FINGERPRINT_LENGTH);
}

/** A hash goes on with the table's place among those of its file, so that a file can be known as stored without reading it. */
export function placedHash(fingerprint: string, index: number, count: number): string {
  return fingerprint + [index, count].map((number) => number.toString(16).padStart(3, "0")).join("");
}

export function placeIn(hash: string): number {
  return Number.parseInt(hash.slice(FINGERPRINT_LENGTH, FINGERPRINT_LENGTH + 3), 16);
}

/** What the tables that came from one reading of one file share. */
export function fingerprintIn(hash: string): string {
  return hash.slice(0, FINGERPRINT_LENGTH);
}

/** The hash of the same table under these choices. */
export function settledHash(hash: string, settled: Settled = {}): string {
  const choices = Object.entries(settled).sort(([a], [b]) => (a < b ? -1 : 1));
  return hash.slice(0, PLACED_LENGTH) + (choices.length > 0 ? digest(choices, 16) : "");
}

/** The hash of the same table with these derived columns. */
export function derivedHash(hash: string, derived: readonly Derivation[] = []): string {
  const made = derived.map(({ name, formula, unit, basis }) => [name, formula, unit, basis]);
  return made.length > 0 ? hash.slice(0, PLACED_LENGTH) + digest([hash, made], 16) : hash;
}
