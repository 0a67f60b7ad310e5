import { expect, test } from "vitest";
import { fromBytes } from "./sorted-lines.ts";
import { type Probe, ProbeKeys } from "./value-index.ts";
import { KEY_LENGTH, numberKey } from "./value-index-writer.ts";

function keysOf(probe: Probe): string[] {
  const keys = new ProbeKeys(probe);
  const found: string[] = [];
  for (let key = keys.at(0); key !== undefined; key = keys.at(found.length)) found.push(fromBytes(key));
  return found;
}

test("a probe's keys end at each of its words and marks", () => {
  expect(keysOf("Sol-gel γ 2")).toEqual(["sol", "sol-", "sol-gel", "sol-gel γ", "sol-gel γ 2"]);
  expect(keysOf(2.5)).toEqual([numberKey(2.5)]);
  expect(keysOf("")).toEqual([]);
});

test("long text is keyed by its first characters, however many code units they take", () => {
  expect(keysOf("𠮷".repeat(KEY_LENGTH + 5))).toEqual(["𠮷".repeat(KEY_LENGTH)]);
  const word = "a".repeat(KEY_LENGTH - 1);
  expect(keysOf(`${word} more`)).toEqual([word, `${word} `]);
});
