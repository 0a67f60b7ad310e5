import { COMMANDS, createProgram } from "../../dist/cli/program.js";
import * as library from "../../dist/index.js";
import { API } from "../../dist/server/api/index.js";

/** Every name that a program can depend on: exports, commands with their flags, and routes. */
export async function publicNames() {
  const { commands } = await createProgram(Object.keys(COMMANDS));
  return [
    ...Object.keys(library).map((name) => `export ${name}`),
    ...commands.flatMap((command) => [
      `command ${command.name()}`,
      ...command.options.map(({ long, required }) => `command ${command.name()} ${long}${required ? " VALUE" : ""}`),
    ]),
    ...Object.keys(API).map((route) => `route ${route}`),
  ].sort();
}
