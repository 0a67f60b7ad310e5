import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { queryAll } from "./database.ts";
import { DuckDb } from "./duckdb.ts";
import { raw, sql } from "./sql.ts";
import { favourShortQueries } from "./threads.ts";

const database = new DuckDb();
afterAll(() => database.close());

const ENDLESS = raw("SELECT sum(hash(range)) FROM range(1000000000000000)");

test("binds text and numbers, and keeps long integers exact", async () => {
  const query = sql`SELECT ${"it's ?"}, ${7} / 2, 9007199254740993, count(*), NULL`;
  expect(await queryAll(database, query)).toEqual([["it's ?", 3.5, "9007199254740993", 1, null]]);
});

test("any number and any text come back as they were given, written in or bound", async () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: "grapheme" }), fc.stringMatching(/^[\w .,:()+/<>=-]*$/));
  await fc.assert(
    fc.asyncProperty(
      fc.double().filter((number) => number !== 0),
      text,
      async (number, words) => {
        const query = sql`SELECT ${number}, typeof(${number}), ${words}`;
        expect(await queryAll(database, query)).toEqual([[number, "DOUBLE", words]]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("streams a result that no memory could hold, and works after the reader leaves", async () => {
  let seen = 0;
  for await (const batch of database.batches(raw("FROM range(1000000000000000)"))) {
    expect(batch[0]).toEqual([seen]);
    seen += batch.length;
    if (seen > 100_000) break;
  }
  expect(await queryAll(database, raw("SELECT 1"))).toEqual([[1]]);
});

test("an error after the first rows is thrown with its cause", async () => {
  let seen = 0;
  const query = sql`SELECT CASE WHEN range < ${400_000} THEN range ELSE error('late fault') END FROM range(500000)`;
  const read = async () => {
    for await (const batch of database.batches(query)) seen += batch.length;
  };
  await expect(read()).rejects.toMatchObject({ code: "query", message: expect.stringContaining("late fault") });
  expect(seen).toBeGreaterThan(0);
});

test("a cancelled stream throws instead of ending", async () => {
  const controller = new AbortController();
  const read = async () => {
    for await (const _ of database.batches(raw("FROM range(1000000000)"), controller.signal)) {
      controller.abort(new Error("enough"));
    }
  };
  await expect(read()).rejects.toThrow("enough");
});

test.each([0, 1, 2, 50])("a query is cancelled %i ms after its start", async (delay) => {
  await expect(queryAll(database, ENDLESS, AbortSignal.timeout(delay))).rejects.toMatchObject({ name: "TimeoutError" });
});

test("a query that had to give way runs again, to the right result", async () => {
  favourShortQueries();
  const controller = new AbortController();
  const slow = Promise.allSettled([1, 2].map(() => queryAll(database, ENDLESS, controller.signal)));
  await sleep(100);
  const long = queryAll(database, raw("SELECT count(*) FROM range(200000000) WHERE range % 5 = 0"));
  await sleep(50);
  const first = await Promise.race([long, queryAll(database, raw("SELECT 1"))]);
  expect([first, await long]).toEqual([[[1]], [[40_000_000]]]);
  controller.abort();
  await slow;
});

test("more slow queries than Node has threads hold up neither a quick one nor a file", async () => {
  favourShortQueries();
  const controller = new AbortController();
  const slow = Promise.allSettled(Array.from({ length: 6 }, () => queryAll(database, ENDLESS, controller.signal)));
  await sleep(100);
  expect(await queryAll(database, raw("FROM range(5000)"))).toHaveLength(5000);
  await expect(queryAll(database, raw("SELECT error('at once')"))).rejects.toThrow("at once");
  expect(await readFile(import.meta.filename, "utf8")).toContain("ENDLESS");
  controller.abort();
  expect((await slow).map(({ status }) => status)).toEqual(Array(6).fill("rejected"));
});
