import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderOf } from "../../test/support.ts";
import { asBytes, SortedLines } from "./sorted-lines.ts";

test("a search finds what a scan of all the lines does, across blocks", () => {
  const path = join(folderOf(), "lines");
  const text = (most: number) =>
    fc.string({ unit: fc.constantFrom("a", "b", "é", "温"), minLength: 1, maxLength: most, size: "max" });
  fc.assert(
    fc.property(
      fc.array(text(120), { maxLength: 300, size: "max" }),
      fc.array(text(3), { minLength: 5 }),
      (texts, prefixes) => {
        const lines = texts.map(asBytes).sort();
        writeFileSync(path, lines.map((line) => `${line}\n`).join(""), "latin1");
        const file = new SortedLines(path);
        for (const prefix of [...prefixes.map(asBytes), ...lines.slice(-1)]) {
          expect(file.session(() => file.startingWith(prefix, 1000))).toEqual(
            lines.filter((line) => line.startsWith(prefix)),
          );
        }
      },
    ),
    { numRuns: 40 },
  );
});
