import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addPaths } from "../src/index.ts";
import { hint, withoutHints } from "../src/support/command-hints.ts";
import { atItsControl } from "../web/src/labels.ts";
import { catalogOf, folderOf } from "./support.ts";

test("a hint leaves a message whole, whatever name it quotes", () => {
  expect(hint("--text", "T (K)")).toBe("(--text 'T (K)')");
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a ()'\"\\-\n") }), (name) => {
      expect(withoutHints(`Read it as text ${hint("--text", name)}, as (some) do.`)).toBe(
        "Read it as text, as (some) do.",
      );
    }),
  );
  expect(withoutHints('The cell a--b of "Ratio (--)" is kept.')).toBe('The cell a--b of "Ratio (--)" is kept.');
});

test("what adding files says names options only in hints", async () => {
  const files = {
    "absent.csv": "Sex (if it's known),Y\nNA,1\nmale,NA\nfemale,3\n",
    "doubt.csv": 'Vial,Colonies\nV1,"1,200"\nV2,"2,500"\n',
    "latin.csv": Buffer.from("Name,T (\xb0C)\nM\xfcller,1\nB,2\n", "latin1"),
    "bare.csv": "A,B\n",
    "taken.csv": "A,B\n3,4\n",
  };
  const [catalog, folder] = [await catalogOf({ "taken.csv": "A,B\n1,2\n" }), folderOf(files)];
  for (const name of Object.keys(files)) {
    const { tables, failures } = await addPaths(catalog, [join(folder, name)]);
    const said = [
      ...tables.flatMap(({ notes, warnings }) => [...notes, ...warnings]),
      ...failures.map(({ message }) => message),
    ].join("\n");
    expect(said, name).toMatch(/\((--|catatqa )/);
    expect(withoutHints(said), name).not.toMatch(/--[a-z]|catatqa /);
  }
});

test.each([
  ["options.headerRows.0", "“Header rows” cannot be used: no."],
  ["options.missing", "“Missing marks” cannot be used: no."],
  ["edit.columns.a.b.missing.2", "“Means missing” cannot be used: no."],
  ["steps[2].filter", "no"],
])("a problem at %s is told by its control", (place, shown) => {
  expect(atItsControl({ place, message: "no" })).toBe(shown);
});
