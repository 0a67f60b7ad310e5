import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { catalogOf, folderOf } from "../../test/support.ts";
import { addPaths } from "../ingest/add.ts";
import { exportAnnotations } from "../ingest/export.ts";
import { approveAnnotations, editAnnotations } from "./edit.ts";
import { applyAnnotationFile, writeAnnotationFile } from "./file.ts";

const timesIn = (unit: string, last = 3) => `Run,Time\nA,1${unit}\nB,${last}${unit}\n`;

async function open(text: string) {
  const catalog = await catalogOf({ "runs.csv": text });
  const path = join(folderOf(), "runs.yaml");
  return {
    catalog,
    path,
    time: () => catalog.table("runs").columns.find(({ name }) => name === "Time")?.annotation,
    say: (edit: object) => editAnnotations(catalog, "runs", { columns: { Time: edit } }),
    replace: (other: string) =>
      addPaths(catalog, [join(folderOf({ "runs.csv": other }), "runs.csv")], { replace: true }),
    write: () => writeAnnotationFile(catalog, ["runs"], path),
    /** Changes the last place in the file that has this text, which is in the block of Time. */
    retype: (from: string, to: string) => {
      const text = readFileSync(path, "utf8");
      const at = text.lastIndexOf(from);
      expect(at).toBeGreaterThan(0);
      writeFileSync(path, text.slice(0, at) + to + text.slice(at + from.length));
    },
    apply: async (force = false) => (await applyAnnotationFile(catalog, path, { force })).conflicts,
  };
}

describe("after --replace", () => {
  test("an alias stays, and does not hold on to the old file's unit", async () => {
    const { say, replace, time } = await open(timesIn(" min"));
    await say({ aliases: ["duration"] });
    await replace(timesIn(" h"));
    expect(time()).toMatchObject({ unit: "h", aliases: ["duration"], origins: { aliases: "reviewed" } });
  });

  test("an approved unit follows the file, and a correction of the file's stays", async () => {
    const { catalog, say, replace, time } = await open(timesIn(" min"));
    await approveAnnotations(catalog, "runs");
    await replace(timesIn(" h"));
    expect(time()?.unit).toBe("h");
    await say({ unit: "s" });
    await replace(timesIn(" h", 5));
    expect(time()?.unit).toBe("s");
  });

  test("a person's unit that the new file denies stops it, until that is cleared", async () => {
    const { say, replace, time } = await open(timesIn(""));
    await say({ unit: "min" });
    expect((await replace(timesIn(" h"))).failures[0]?.message).toContain("annotate runs --column Time --unit ''");
    expect(time()?.unit).toBe("min");
    await say({ unit: "" });
    await replace(timesIn(" h"));
    expect(time()?.unit).toBe("h");
  });

  test("the reviews of a column that has gone come back with it", async () => {
    const { say, replace, time } = await open(timesIn(""));
    await say({ meaning: "Time on stream" });
    for (const text of ["Run,Other\nA,1\n", "Run,Other\nA,2\n", timesIn("")]) await replace(text);
    expect(time()?.meaning).toBe("Time on stream");
  });

  test("exported annotations do not bring the old unit back", async () => {
    const { catalog, say, replace, time } = await open(timesIn(" min"));
    const path = join(folderOf(), "parameters.json");
    await say({ aliases: ["duration"] });
    await exportAnnotations(catalog, path);
    await replace(timesIn(" h"));
    await addPaths(catalog, [path]);
    expect(time()?.unit).toBe("h");
  });
});

describe("an annotation file", () => {
  test("applies its edits, and undoes nothing that came later", async () => {
    const { say, replace, write, retype, apply, time } = await open(timesIn(" min"));
    await say({ meaning: "First" });
    await write();
    await say({ meaning: "Later" });
    await replace(timesIn(" h"));
    retype("aliases: []", "aliases: [duration]");
    expect(await apply()).toEqual([]);
    expect(time()).toMatchObject({ meaning: "Later", unit: "h", aliases: ["duration"] });
  });

  test.each(["as_written", "forgotten"])("names an entry that both have changed (%s)", async (key) => {
    const { say, write, retype, apply, time } = await open(timesIn(" min"));
    await write();
    await say({ meaning: "Later" });
    retype('meaning: ""', "meaning: Mine");
    retype("aliases: []", "aliases: [duration]");
    retype("as_written", key);
    expect(await apply()).toEqual([
      { table: "runs", column: "Time", entry: "meaning", inFile: "Mine", inCatalog: "Later" },
    ]);
    expect(time()).toMatchObject({ meaning: "Later", aliases: ["duration"] });
    await apply(true);
    expect(time()?.meaning).toBe("Mine");
  });

  test("can be edited and applied again and again", async () => {
    const { write, retype, apply, time } = await open(timesIn(" min"));
    await write();
    for (const [from, to] of [
      ["min", "s"],
      ["s", "h"],
      ["h", "min"],
    ]) {
      retype(`unit: ${from}`, `unit: ${to}`);
      expect([await apply(), time()?.unit]).toEqual([[], to]);
    }
  });

  test("carries reviews to another catalog, and approves a column", async () => {
    const [first, second] = [await open(timesIn(" min")), await open(timesIn(" min"))];
    await first.say({ aliases: ["duration"] });
    await first.write();
    await applyAnnotationFile(second.catalog, first.path);
    expect(second.time()).toEqual(first.time());
    first.retype("origin: inferred", "origin: Reviewed");
    await first.apply();
    expect(first.time()?.origins?.unit).toBe("reviewed");
  });
});
