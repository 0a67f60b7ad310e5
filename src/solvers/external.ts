// Systems in any language: each is sent {"id", "question"}, and gives back a solution in JSON or an answer in words.
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import type { ModelOptions } from "../models/model.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { jsonOrNothing } from "../support/validate.ts";
import { shortened } from "../support/words.ts";
import { NoResult } from "./attempt.ts";
import type { OpenSolver } from "./open-solver.ts";
import type { Solution } from "./solver.ts";
import { checkedSolver } from "./user-solver.ts";

type Exchange = (request: string, signal: AbortSignal) => Promise<string>;

/** Runs a shell command for each question, with the request on its standard input. */
export function commandSolver(command: string, options: ModelOptions): OpenSolver {
  return externalSolver("command", { command }, options, async (request, signal) => {
    // In a group of its own, so that a stop also ends what the shell has started.
    const child = spawn(command, { shell: true, detached: true });
    const stop = (): void => {
      try {
        process.kill(-Number(child.pid), "SIGKILL");
      } catch {
        child.kill("SIGKILL");
      }
    };
    signal.addEventListener("abort", stop);
    const ended = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
    // A command may answer without reading its input.
    child.stdin.on("error", () => {}).end(`${request}\n`);
    const [status, reply, errors] = await Promise.all([ended, text(child.stdout), text(child.stderr)]).finally(() =>
      signal.removeEventListener("abort", stop),
    );
    if (status !== 0) throw new Error(`it ended with status ${status}. ${errors.trim().slice(-300)}`);
    return reply;
  });
}

/** Posts each question to an address, with a bearer token if `apiKeyEnv` names one. */
export function httpSolver(address: string, options: ModelOptions): OpenSolver {
  const key = options.apiKeyEnv && process.env[options.apiKeyEnv];
  if (options.apiKeyEnv && !key) throw new CatatqaError("usage", `${options.apiKeyEnv} is not set. Put the key in it.`);
  if (!URL.canParse(address) || new URL(address).username)
    throw new CatatqaError("usage", "Give the solver's address with no password in it, and its key by --api-key-env.");
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  return externalSolver("http", { address }, options, async (body, signal) => {
    const response = await fetch(address, { method: "POST", headers, body, signal, redirect: "error" });
    const reply = await response.text();
    if (!response.ok)
      throw new Error(`it gave status ${response.status}. ${shortened(key ? reply.replaceAll(key, "…") : reply, 200)}`);
    return reply;
  });
}

function externalSolver(
  name: string,
  sources: OpenSolver["sources"],
  { timeoutSeconds = 600 }: ModelOptions,
  exchange: Exchange,
): OpenSolver {
  const solver = checkedSolver(
    {
      isClosedBook: true,
      async solve({ question }, { id, signal }) {
        const deadline = AbortSignal.timeout(timeoutSeconds * 1000);
        const reply = await exchange(JSON.stringify({ id, question }), AbortSignal.any([signal, deadline])).catch(
          (error) => {
            const cause = deadline.aborted
              ? `it gave no reply in ${timeoutSeconds} s. Raise --timeout.`
              : messageOf(error.cause ?? error);
            throw new CatatqaError("solver", `The ${name} solver failed on question ${id}: ${cause}`.trim());
          },
        );
        return solutionOf(reply);
      },
    },
    `The ${name} solver`,
  );
  return { name, solver, usesModel: false, sources, parameters: {} };
}

/** Its shape is checked afterwards, as that of any user's solver is. */
function solutionOf(reply: string): Solution {
  if (reply.trim() === "") throw new NoResult("empty", "The reply is empty.");
  const data = jsonOrNothing(reply);
  const given = Object.fromEntries(
    Object.entries(Object(data)).filter(([key, value]) =>
      ["plan", "declined"].includes(key) ? value : key === "answer",
    ),
  );
  // A bare number stays text, which keeps the digits that it was given with.
  return (
    Object.keys(given).length > 0 ? given : { answer: typeof data === "object" ? data : reply.trim() }
  ) as Solution;
}
