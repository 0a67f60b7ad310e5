import { expect, test } from "vitest";
import { inPageWords } from "../web/src/page-words.ts";

test.each([
  ["If they belong to it, give --header-rows 3.", "If they belong to it, set “Header rows” to 3."],
  ["To read numbers, give --number Yield.", "To read numbers, add “read as numbers” for Yield."],
  ["If that looks wrong, give --encoding.", "If that looks wrong, use “Encoding”."],
  ["Left out by --skip-rows: row 4.", "Left out by “Skip rows”: row 4."],
  ["Give --replace, or --name for a new table.", "Replace it, or give another “Table name”."],
  ["In steps[2].filter: K and eV cannot be compared.", "K and eV cannot be compared."],
  [
    "None is given until you choose. So 1,2 is 1.2: catatqa settle t decimal comma",
    "None is given until you choose, on the saved table's page.",
  ],
  [
    'To take it, run catatqa annotate t --column T --unit "" and add it again.',
    "To take it, clear the unit under Annotations and add it again.",
  ],
  ["The cell a--b is kept.", "The cell a--b is kept."],
])("%s", (message, shown) => {
  expect(inPageWords(message)).toBe(shown);
});
