import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { doctor } from "../../src/doctor/doctor.ts";
import { COMMAND, catalogOf, catatqa, folderOf } from "../support.ts";
import { opened, runsCsv, start, sumOfYields } from "./support.ts";

/** Runs the command where no file may pass some blocks of 512 bytes, so that writes fail part-way as on a full disk. */
function withRoomFor(blocks: number, args: string[]) {
  return start("sh", ["-c", `ulimit -f ${blocks} && exec "$@"`, "sh", process.execPath, COMMAND, ...args]).ended;
}

const CLEAR_FAILURE = { status: 1, stderr: expect.stringMatching(/^(?![\s\S]*\n\s+at )[\s\S]*(size|too large|disk)/i) };

describe.skipIf(process.platform === "win32")("on a full disk", () => {
  test("add fails clearly and keeps the old table", async () => {
    const { folder } = await catalogOf({ "runs.csv": runsCsv(1) });
    // The large table fails in its data, and the small one only in the manifest.
    for (const [blocks, rows] of [
      [8, 5000],
      [4, 2],
    ] as const) {
      const args = ["add", folderOf({ "runs.csv": runsCsv(2, rows) }), "--replace", "--catalog", folder];
      expect(await withRoomFor(blocks, args)).toMatchObject(CLEAR_FAILURE);
      expect(await opened(folder, sumOfYields)).toBe(300);
    }
    expect((await doctor(folder)).healthy).toBe(true);
  });

  test("generate keeps the old file, and eval resumes once there is room", async () => {
    const [{ folder }, out] = [await catalogOf({ "runs.csv": runsCsv(1) }), folderOf()];
    const file = join(out, "set.jsonl");
    const generate = ["generate", "--out", file, "--per-type", "8", "--catalog", folder];
    await catatqa(generate);
    const [before, names] = [readFileSync(file, "utf8"), readdirSync(out)];
    expect(await withRoomFor(8, [...generate, "--seed", "2"])).toMatchObject(CLEAR_FAILURE);
    expect([readFileSync(file, "utf8"), readdirSync(out)]).toEqual([before, names]);

    const evaluate = ["eval", file, "--out", join(out, "run"), "--catalog", folder, "--json"];
    expect(await withRoomFor(16, evaluate)).toMatchObject(CLEAR_FAILURE);
    const questions = before.trim().split("\n").length;
    expect(JSON.parse((await catatqa(evaluate)).stdout)).toMatchObject({
      complete: true,
      questions,
      scored: questions,
    });
  });
});

test("a pipe that closes early is no crash", async () => {
  const { folder } = await catalogOf({ "runs.csv": runsCsv(1) });
  const record = { question: "Which metal?", refer_dataset: "absent", tool: "search_value", answer: "" };
  const lines = `${JSON.stringify({ id: 1, ...record })}\n`.repeat(1000);
  const file = join(folderOf({ "set.jsonl": lines }), "set.jsonl");
  const runs = [
    ["tables", "runs"],
    ["ask", "--batch", file],
    ["audit", file, "--json"],
  ].map((args) => {
    const { child, ended } = start(process.execPath, [COMMAND, ...args, "--catalog", folder]);
    child.stdout.destroy();
    return ended;
  });
  expect(await Promise.all(runs)).toMatchObject(
    Array(3).fill({ status: 0, stderr: expect.not.stringMatching(/EPIPE|catatqa:/) }),
  );
});
