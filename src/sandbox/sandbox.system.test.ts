import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { folderOf } from "../../test/support.ts";
import { checkSandbox, openSandbox } from "./sandbox.ts";

const TABLE = "Metal,Support,Yield\nPt,TiO₂,1.5\nPd,TiO₂,2.5\nNi,SiO2,\n";
const folder = folderOf({ "my métals.csv": TABLE, "private.txt": "not for the model" });
const csvPath = join(folder, "my métals.csv");
const { sandbox, problems } = await checkSandbox({ memoryMegabytes: 1024 });

const program = (body) => `import pandas as pd, os\ndef get_answer():\n${body.replace(/^/gm, "    ")}`;
const run = (body, where = sandbox) => where.run({ code: program(body), csvPath });
/** Python that gives the name of the error which a statement raises, or "allowed". */
const ATTEMPT = `def attempt(action):
    try:
        action()
        return "allowed"
    except Exception as error:
        return type(error).__name__
`;

afterEach(() => vi.unstubAllEnvs());

test.runIf(process.env.CI)("CI has a sandbox", () => expect(problems).toEqual([]));

describe.runIf(sandbox)("the sandbox", () => {
  test("answers from the table with pandas, in plain JSON", async () => {
    const result = await run(`df = pd.read_csv("my métals.csv")
print('{"status": "ok", "value": 0}')
return [df.Yield.mean(), (df.Yield > 2).any(), df.Metal.count(), df[df.Metal != "Pt"][["Metal", "Yield"]],
        df.Support.unique(), df.groupby("Support").Yield.max(), df.Yield, pd.Timestamp("2024-03-01"), 2**60]`);
    expect(result).toMatchObject({ status: "ok", output: '{"status": "ok", "value": 0}\n' });
    expect(result.value).toEqual([
      2,
      true,
      3,
      [
        { Metal: "Pd", Yield: 2.5 },
        { Metal: "Ni", Yield: null },
      ],
      ["TiO₂", "SiO2"],
      [
        { Support: "SiO2", Yield: null },
        { Support: "TiO₂", Yield: 2.5 },
      ],
      [1.5, 2.5, null],
      "2024-03-01",
      "1152921504606846976",
    ]);
  });

  test.each([
    [program('return pd.read_csv("my métals.csv")["Cost"]'), "KeyError: 'Cost' (line 3)"],
    ["def get_answer(:", "SyntaxError"],
    ["answer = 1", "defines no function"],
    [program("os._exit(3)"), "ended without an answer"],
  ])("reports faulty code: %#", async (code, error) => {
    expect(await sandbox.run({ code, csvPath })).toMatchObject({
      status: "error",
      error: expect.stringContaining(error),
    });
  });

  test("hides other files and keys, and keeps the table unchanged", async () => {
    vi.stubEnv("OPENAI_API_KEY", "sk-made-up-for-this-test");
    const [outside, written] = [join(folder, "private.txt"), join(folder, "written.txt")];
    const { value } = await run(`${ATTEMPT}
return {"read": attempt(lambda: open(${JSON.stringify(outside)})),
        "write": attempt(lambda: open(${JSON.stringify(written)}, "w")),
        "table": attempt(lambda: open("my métals.csv", "w")),
        "unsized": [attempt(lambda: open(path, "w")) for path in ["/file", "/dev/shm/file"]],
        "fill": attempt(lambda: open("/tmp/big", "wb").write(bytes(100 * 2**20))),
        "folder": os.listdir("."),
        "environment": str(os.environ)}`);
    expect(value).toMatchObject({
      read: "FileNotFoundError",
      write: "FileNotFoundError",
      table: "OSError",
      unsized: ["OSError", "OSError"],
      fill: "OSError",
      folder: ["my métals.csv"],
    });
    expect(value.environment).not.toContain("sk-made-up");
    expect([existsSync(written), readFileSync(csvPath, "utf8")]).toEqual([false, TABLE]);
  });

  test("cannot reach a listener that unsandboxed code can", async () => {
    let connections = 0;
    const listener = createServer((socket) => socket.end(String(++connections)));
    await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
    const body = `import socket\nreturn socket.create_connection(("127.0.0.1", ${listener.address().port}), 5).recv(9).decode()`;
    expect(await run(body)).toMatchObject({ status: "error", error: expect.stringContaining("ConnectionRefused") });
    const open = await openSandbox({ unsandboxed: true });
    expect(await run(body, open)).toMatchObject({ status: "ok", value: "1" });
    expect(open.description.sandboxed).toBe(false);
    listener.close();
  });

  test("ends an endless loop", async () => {
    const brief = await openSandbox({ timeoutSeconds: 0.5 });
    expect(await run("while True: pass", brief)).toMatchObject({ status: "timeout" });
  });

  test("stops a memory hog", async () => {
    expect(await run("return len([bytes(200 * 2**20) for _ in range(10)])")).toMatchObject({ status: "memory" });
  });

  test("starts no process or thread, whoever runs it", async () => {
    const { value } = await run(`import subprocess, sys, threading\n${ATTEMPT}
def fork():
    if os.fork() == 0: os._exit(0)
return [list({attempt(fork) for _ in range(200)}),
        attempt(lambda: subprocess.run([sys.executable, "-c", "pass"])),
        attempt(lambda: threading.Thread(target=int).start())]`);
    expect(value).toEqual([["PermissionError"], "PermissionError", "RuntimeError"]);
  });

  test.each(['while True: print("x" * 1000)', 'return "x" * 9_000_000'])("limits output: %s", async (body) => {
    const result = await run(body);
    expect(result.status).toBe("output_limit");
    expect(result.output.length).toBeLessThanOrEqual(4000);
  });

  test("an abort is no verdict on the code", async () => {
    const request = { code: program("while True: pass"), csvPath, signal: AbortSignal.timeout(200) };
    await expect(sandbox.run(request)).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test("refuses a missing table, and a name that is a path", async () => {
    await expect(sandbox.run({ code: "", csvPath: join(folder, "gone.csv") })).rejects.toThrow("does not exist");
    await expect(sandbox.run({ code: "", csvPath, fileName: "../up.csv" })).rejects.toThrow("not a plain file name");
  });
});
