import { constants } from "node:fs";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { assetPath, type Python } from "./python.ts";
import { seccompFilter } from "./seccomp.ts";

/** How to start the runner. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd?: string;
  /** Bytes for the child's descriptor 3. */
  filter?: Uint8Array;
  cleanUp?(): Promise<void>;
}

export interface TableFile {
  csvPath: string;
  fileName: string;
}

export const SCRATCH_BYTES = 64 * 2 ** 20;

/** The whole environment of the code. Its libraries keep to one thread, and sets keep one order. */
const ENVIRONMENT = {
  OPENBLAS_NUM_THREADS: "1",
  OMP_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  NUMEXPR_NUM_THREADS: "1",
  ARROW_DEFAULT_MEMORY_POOL: "system",
  JE_ARROW_MALLOC_CONF: "background_thread:false",
  PYTHONHASHSEED: "0",
  PYTHONUTF8: "1",
};
const PYTHON_FLAGS = ["-s", "-B", "-u"];

const SYSTEM_LIBRARIES = [
  ...["/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64"],
  ...["/etc/alternatives", "/etc/ld.so.cache", "/usr/share/zoneinfo"],
];

/** Under bubblewrap, where the code sees libraries, Python, the one table and a small scratch folder. */
export function sandboxedLaunch(bwrap: string, python: Python, table: TableFile): Launch {
  const pythonLibraries = python.prefixes.flatMap((prefix) => [join(prefix, "lib"), join(prefix, "lib64")]);
  const wanted = [...new Set([...SYSTEM_LIBRARIES, ...pythonLibraries, ...python.importPaths, python.executable])];
  const visible = wanted.filter((path) => !wanted.some((other) => path.startsWith(`${other}/`)));
  const args = [
    ...["--unshare-all", "--unshare-user", "--disable-userns", "--uid", "65534", "--gid", "65534"],
    ...["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--seccomp", "3"],
    ...["--proc", "/proc", "--dev", "/dev"],
    // These come before the binds, since a Python may live beneath /tmp.
    ...["/tmp", "/table"].flatMap((folder) => ["--size", String(SCRATCH_BYTES), "--tmpfs", folder]),
    ...visible.flatMap((path) => ["--ro-bind-try", path, path]),
    ...["--ro-bind", assetPath("run_answer.py"), "/run_answer.py"],
    ...["--ro-bind", resolve(table.csvPath), `/table/${table.fileName}`, "--chdir", "/table"],
    ...["/proc", "/dev", "/"].flatMap((folder) => ["--remount-ro", folder]),
    ...[python.executable, ...PYTHON_FLAGS, "/run_answer.py"],
  ];
  // Bubblewrap's own environment can be read from inside, so it gets none of ours.
  return { command: bwrap, args, env: { ...ENVIRONMENT, HOME: "/tmp" }, filter: seccompFilter() };
}

/** With the user's own rights, in a temporary folder that holds a copy of the table. */
export async function unsandboxedLaunch(python: Python, table: TableFile): Promise<Launch> {
  const cwd = await mkdtemp(join(tmpdir(), "catatqa-code-"));
  const cleanUp = (): Promise<void> => rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  await copyFile(table.csvPath, join(cwd, table.fileName), constants.COPYFILE_FICLONE).catch(async (error) => {
    await cleanUp();
    throw error;
  });
  const args = [...PYTHON_FLAGS, assetPath("run_answer.py")];
  return { command: python.executable, args, env: { ...ENVIRONMENT, HOME: cwd }, cwd, cleanUp };
}
