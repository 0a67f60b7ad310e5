import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS, createProgram } from "../../dist/cli/program.js";
import * as library from "../../dist/index.js";
import { API } from "../../dist/server/api/index.js";

const OTHER_CALLS = new RegExp(`\`(catatqa )?(${Object.keys(COMMANDS).join("|")}) [^\`]*\``, "g");
const FOR_DEVELOPERS = ["architecture.md", "performance.md"];

/** Every name that exists: exports, commands with their flags, and routes. */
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

/** The names that the user docs under `root` show, which alone are promised. A flag stands in a call of its command, or alone on a page that has one. */
export function documented(names, root) {
  const files = readdirSync(join(root, "docs")).filter(
    (name) => name.endsWith(".md") && !FOR_DEVELOPERS.includes(name),
  );
  const pages = ["README.md", ...files.map((name) => `docs/${name}`)].map((name) =>
    readFileSync(join(root, name), "utf8"),
  );
  return names.filter((name) => pages.some((page) => shows(page, name)));
}

function shows(page, name) {
  const [kind, first, second] = name.split(" ");
  if (kind === "export") return page.includes(`\`${first}\``);
  if (kind === "route") return page.includes(second) || page.includes(`\`${second.slice(second.lastIndexOf("/"))}\``);
  if (!second) return new RegExp(`(catatqa |\`)${first}\\b`).test(page);
  const flag = `${second}(?![\\w-])`;
  if (new RegExp(`(catatqa |\`)${first}\\b[^\`\\n]* ${flag}`).test(page.replaceAll("\\\n", ""))) return true;
  return (
    new RegExp(`catatqa ${first}\\b`).test(page) &&
    new RegExp(`\`([^\`\\n]* )?${flag}`).test(page.replace(OTHER_CALLS, ""))
  );
}
