#!/usr/bin/env node
import { CommanderError } from "commander";
import { CatatqaError, codeOf, messageOf } from "../support/errors.ts";
import { printable } from "./output.ts";
import { createProgram } from "./program.ts";

// A reader that has seen enough, such as `head`, closes the pipe.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") fail(error);
    if (stream === process.stdout) process.exit();
  });
}

try {
  const args = process.argv.slice(2);
  const program = await createProgram(args[0] === "help" ? args.slice(1, 2) : args.slice(0, 1));
  await program.parseAsync(args, { from: "user" });
} catch (error) {
  fail(error);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  process.exitCode = error instanceof CatatqaError && error.code === "usage" ? 2 : 1;
  const detail = process.env.CATATQA_DEBUG && error instanceof Error ? error.stack : undefined;
  process.stderr.write(`catatqa: ${printable(detail ?? messageOf(error))}\n`);
}
