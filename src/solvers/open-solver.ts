import { existsSync } from "node:fs";
import type { Sandbox, SandboxOptions } from "../sandbox/sandbox.ts";
import { CatatqaError, nearest } from "../support/errors.ts";
import { VERSION } from "../support/version.ts";
import { listed } from "../support/words.ts";
import { loadPrompts, type PromptName, type Prompts } from "./prompts.ts";
import type { Solver } from "./solver.ts";

export const DEFAULT_STEPS = 10;

export interface SolverOptions {
  /** A folder of prompts that replace the built-in ones. */
  prompts?: string;
  /** The agent's most turns. */
  maxSteps?: number;
  sandbox?: SandboxOptions;
  /** Nothing will be run, so no sandbox is needed. */
  isDryRun?: boolean;
}

/** A solver, with what a run records about it. */
export interface OpenSolver {
  name: string;
  solver: Solver;
  /** Undefined for a user's solver, which may or may not use a model. */
  usesModel?: boolean;
  /** The texts that decide its behaviour, by name. */
  sources: Record<string, string>;
  parameters: Record<string, string | number | boolean>;
  /** The most requests that one question can take, where that is known. */
  mostRequests?: number;
}

type Built = Pick<OpenSolver, "solver" | "mostRequests"> & Partial<Pick<OpenSolver, "parameters" | "sources">>;

interface BuiltIn {
  prompts: PromptName[];
  build(prompts: Prompts, options: SolverOptions): Promise<Built>;
}

const BUILT_IN: Record<string, BuiltIn> = {
  reader: {
    prompts: [],
    build: async () => ({ solver: (await import("./reader.ts")).readerSolver(), parameters: { reader: VERSION } }),
  },
  assisted: {
    prompts: ["plan"],
    // Three plans for a question, each with two repairs.
    build: async (prompts) => {
      const solver = (await import("./reader.ts")).assistedSolver(prompts);
      return { solver, parameters: { reader: VERSION }, mostRequests: 9 };
    },
  },
  direct: {
    prompts: ["table", "columns", "conditions", "tool"],
    // Four isolated stages, three for the chain on a wrong table, and two more for that on the gold one.
    build: async (prompts) => ({ solver: (await import("./direct.ts")).directSolver(prompts), mostRequests: 9 }),
  },
  code: {
    prompts: ["code"],
    async build(prompts, { sandbox: options = {}, isDryRun }) {
      const [{ codeSolver }, { openSandbox }] = await Promise.all([
        import("./code.ts"),
        import("../sandbox/sandbox.ts"),
      ]);
      const ready = isDryRun ? undefined : await openSandbox(options);
      const solver = codeSolver(prompts, async (): Promise<Sandbox> => ready ?? openSandbox(options));
      const { timeoutSeconds, memoryMegabytes } = options;
      const limits = { ...(timeoutSeconds && { timeoutSeconds }), ...(memoryMegabytes && { memoryMegabytes }) };
      return { solver, parameters: { ...ready?.description, ...limits }, mostRequests: 1 };
    },
  },
  "closed-book": {
    prompts: ["closed-book"],
    build: async (prompts) => ({
      solver: (await import("./closed-book.ts")).closedBookSolver(prompts),
      mostRequests: 1,
    }),
  },
  agent: {
    prompts: ["agent"],
    async build(prompts, { maxSteps = DEFAULT_STEPS }) {
      const { agentSolver, AGENT_TOOL_DEFINITIONS } = await import("./agent.ts");
      const sources = { tools: JSON.stringify(AGENT_TOOL_DEFINITIONS) };
      return { solver: agentSolver(prompts, maxSteps), parameters: { maxSteps }, sources, mostRequests: 3 * maxSteps };
    },
  },
};

export const SOLVER_NAMES = Object.keys(BUILT_IN);

/** Opens a built-in solver by name, a module by its path, or a solver that a program has made. */
export async function openSolver(chosen: string | Solver, options: SolverOptions = {}): Promise<OpenSolver> {
  const builtIn = typeof chosen === "string" && Object.hasOwn(BUILT_IN, chosen) ? BUILT_IN[chosen] : undefined;
  if (options.prompts !== undefined && !builtIn?.prompts.length) {
    throw new CatatqaError(
      "usage",
      "This solver has no prompts to replace. Drop --prompts, or choose another --solver.",
    );
  }
  if (builtIn) {
    const prompts = await loadPrompts(options.prompts);
    const built = await builtIn.build(prompts, options);
    const sources = { ...Object.fromEntries(builtIn.prompts.map((name) => [name, prompts[name]])), ...built.sources };
    return { name: String(chosen), usesModel: builtIn.prompts.length > 0, parameters: {}, ...built, sources };
  }
  const { checkedSolver, loadSolver } = await import("./user-solver.ts");
  const { moduleContent, objectContent } = await import("./solver-content.ts");
  if (typeof chosen !== "string") {
    return {
      name: "custom",
      solver: checkedSolver(chosen, "The solver"),
      sources: objectContent(chosen),
      parameters: {},
    };
  }
  if (!/[./\\]/.test(chosen) && !existsSync(chosen)) {
    const choices = `Choose ${listed(SOLVER_NAMES, "or")}, or give a module's path.`;
    const closest = nearest(chosen, SOLVER_NAMES)[0];
    throw new CatatqaError("usage", `There is no solver "${chosen}". The nearest is "${closest}". ${choices}`);
  }
  const sources = await moduleContent(chosen);
  return {
    name: chosen.split(/[/\\]/).at(-1) ?? chosen,
    solver: await loadSolver(chosen, sources),
    sources,
    parameters: {},
  };
}
