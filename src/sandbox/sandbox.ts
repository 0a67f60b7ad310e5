import { access } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { explainFileError } from "../support/files.ts";
import { sandboxedLaunch, unsandboxedLaunch } from "./launch.ts";
import { assetPath, findOnPath, findPython, type Python } from "./python.ts";
import { seccompFilter } from "./seccomp.ts";
import { type CodeResult, supervise } from "./supervise.ts";

export type { CodeResult };

export interface SandboxOptions {
  /** Runs the code with the user's own rights. Only ever set this from an explicit flag. */
  unsandboxed?: boolean;
  /** Default: `$CATATQA_PYTHON`, else the first of `python3`, `python` and `/usr/bin/python3` that has pandas. */
  python?: string;
  /** Counted from when pandas is loaded. Default 30. */
  timeoutSeconds?: number;
  /** Default 2048. */
  memoryMegabytes?: number;
}

export interface CodeRequest {
  /** Python that defines `get_answer()`. */
  code: string;
  csvPath: string;
  /** The table's name in the code's working folder. Default: that of `csvPath`. */
  fileName?: string;
  signal?: AbortSignal;
}

export interface Sandbox {
  /** What the code runs on, for a run's manifest. */
  readonly description: { sandboxed: boolean; python: string; pandas: string };
  /** What the code does wrong is a result. It rejects only for an abort or a fault of the machine. */
  run(request: CodeRequest): Promise<CodeResult>;
}

export interface SandboxProblem {
  problem: string;
  remedy: string;
}

/** A sandbox that has just passed a trial run, or else everything that is missing. */
export async function checkSandbox(
  options: SandboxOptions = {},
): Promise<{ sandbox?: Sandbox; problems: SandboxProblem[] }> {
  const chosen = options.python ?? (process.env.CATATQA_PYTHON || undefined);
  const python = await findPython(chosen);
  const bwrap = options.unsandboxed ? undefined : findOnPath("bwrap");
  const problems = options.unsandboxed ? [] : isolationProblems(bwrap);
  if (!python) {
    problems.push({
      problem: chosen ? `${chosen} is not a Python that can import pandas.` : "No Python with pandas was found.",
      remedy:
        'Run "pip install pandas" or "apt install python3-pandas", or set CATATQA_PYTHON to a Python that has it.',
    });
  }
  if (!python || problems.length > 0) return { problems };
  const sandbox = createSandbox(python, bwrap, options);
  try {
    await sandbox.run({ code: "", csvPath: assetPath("run_answer.py") });
    return { sandbox, problems };
  } catch (error) {
    const remedy = /bwrap:/.test(messageOf(error))
      ? "It needs bubblewrap 0.8 or later and unprivileged user namespaces, which Docker and Ubuntu's AppArmor deny by default."
      : "Set CATATQA_PYTHON to another Python with pandas, or allow the code more memory.";
    return { problems: [{ problem: `A trial run failed. ${messageOf(error)}.`, remedy }] };
  }
}

/** Opens the sandbox, or refuses and says how to get one. */
export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { sandbox, problems } = await checkSandbox(options);
  if (sandbox) return sandbox;
  const lines = problems.map(({ problem, remedy }) => `${problem} ${remedy}`);
  if (!options.unsandboxed) lines.push("With --unsandboxed, a model's code runs without a sandbox, with your rights.");
  throw new CatatqaError("sandbox", `A model's code cannot be run here.\n${lines.join("\n")}`);
}

function isolationProblems(bwrap: string | undefined): SandboxProblem[] {
  if (process.platform !== "linux" || !seccompFilter()) {
    return [
      { problem: "The sandbox needs Linux on x86-64 or ARM64.", remedy: "Use WSL 2 or a Linux virtual machine." },
    ];
  }
  const remedy = 'Run "apt install bubblewrap" or "dnf install bubblewrap".';
  return bwrap ? [] : [{ problem: "The sandbox needs bubblewrap, and bwrap is not on the PATH.", remedy }];
}

function createSandbox(python: Python, bwrap: string | undefined, options: SandboxOptions): Sandbox {
  const { timeoutSeconds: seconds = 30, memoryMegabytes = 2048 } = options;
  const limits = { seconds, memoryBytes: memoryMegabytes * 2 ** 20, importPaths: python.importPaths };
  // More jobs than cores would spend each other's time limit.
  const inTurn = takingTurns(availableParallelism());
  return {
    description: { sandboxed: bwrap !== undefined, python: python.version, pandas: python.pandas },
    async run({ code, csvPath, fileName = basename(csvPath), signal }) {
      if (/^\.{0,2}$|[/\\\0]/.test(fileName))
        throw new CatatqaError("usage", `"${fileName}" is not a plain file name.`);
      await access(csvPath).catch((error) => Promise.reject(explainFileError(error, csvPath)));
      return inTurn(async () => {
        const table = { csvPath, fileName };
        const launch = bwrap ? sandboxedLaunch(bwrap, python, table) : await unsandboxedLaunch(python, table);
        return supervise(launch, { code, ...limits }, signal).finally(() => launch.cleanUp?.());
      });
    },
  };
}

function takingTurns(places: number): <T>(work: () => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let free = places;
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    return work().finally(() => {
      const next = waiting.shift();
      if (next) next();
      else free++;
    });
  };
}
