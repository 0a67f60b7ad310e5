import { expect, onTestFinished, test } from "vitest";
import { folderOf } from "../../test/support.ts";
import { queryAll } from "../db/database.ts";
import { raw } from "../db/sql.ts";
import { withSortMemory, workingDatabase } from "./workspace.ts";

test("work that runs out of memory is done again with more, and other failures are not", async () => {
  const database = workingDatabase(folderOf());
  onTestFinished(() => database.close());
  let tries = 0;
  const run = (query) => {
    tries = 0;
    return withSortMemory(database, { columns: [{}] }, () => {
      tries++;
      return queryAll(database, raw(query));
    });
  };
  // A list cannot be kept in files, and this one is larger than the first limit on any number of cores.
  expect(await run("SELECT len(list(i))::INTEGER FROM range(5e7::BIGINT) AS numbers(i)")).toEqual([[5e7]]);
  expect(tries).toBeGreaterThan(1);
  await expect(run("SELECT error('no')")).rejects.toThrow("no");
  expect(tries).toBe(1);
});
