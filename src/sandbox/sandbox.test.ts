import { afterEach, expect, test, vi } from "vitest";
import { folderOf } from "../../test/support.ts";
import { checkSandbox, openSandbox } from "./sandbox.ts";

afterEach(() => vi.unstubAllEnvs());

test("names everything that is missing, with the remedy, and refuses to run", async () => {
  vi.stubEnv("PATH", folderOf());
  vi.stubEnv("CATATQA_PYTHON", "no-such-python");
  const { sandbox, problems } = await checkSandbox();
  expect(sandbox).toBeUndefined();
  expect(problems.map(({ remedy }) => remedy)).toEqual([
    expect.stringMatching(/install bubblewrap|Linux/),
    expect.stringContaining("pip install pandas"),
  ]);
  await expect(openSandbox()).rejects.toThrow(/no-such-python[\s\S]*--unsandboxed/);
  expect((await checkSandbox({ unsandboxed: true })).problems).toHaveLength(1);
});
