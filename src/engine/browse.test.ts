import { expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { browseRows } from "./browse.ts";

const catalog = await catalogOf({ "t.csv": "Name,Yield\nash,10.50\nbirch,\ncedar,<0.1\nelm,9\nfir,10.5\n" });
const request = { table: "t", columns: ["Name", "Yield"], offset: 0, limit: 10 };
const names = async (more: object) =>
  (await browseRows(catalog, { ...request, ...more })).rows.map(({ cells }) => cells.Name);

test("a page has the cells as typed, with their rows in the file", async () => {
  expect(await browseRows(catalog, { ...request, limit: 1 })).toEqual({
    total: 5,
    rows: [{ row: 2, cells: { Name: "ash", Yield: "10.50" } }],
  });
});

test("numbers sort by value, limits by their bound, ties by row, and missing cells last", async () => {
  const sort = (descending: boolean) => ({ column: "Yield", descending });
  expect(await names({ sort: sort(false) })).toEqual(["cedar", "elm", "ash", "fir", "birch"]);
  expect(await names({ sort: sort(true) })).toEqual(["ash", "fir", "elm", "cedar", "birch"]);
  expect(await names({ sort: sort(true), offset: 1, limit: 2 })).toEqual(["fir", "elm"]);
  expect(await names({ offset: 5 })).toEqual([]);
});

test("conditions and row numbers narrow the rows", async () => {
  expect(await names({ conditions: [{ column: "Yield", op: ">", value: 9 }] })).toEqual(["ash", "fir"]);
  expect(await names({ sourceRows: [5, 3] })).toEqual(["birch", "elm"]);
});
