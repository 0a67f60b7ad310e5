import { Argument, type Command, Option } from "commander";
import { TYPE_NAMES, TYPE_OF_TOOL } from "../../benchmark/record.ts";
import { type CheckedTemplate, checkTemplates } from "../../benchmark/templates/examples.ts";
import { editTemplate, selectTemplates, setStatus } from "../../benchmark/templates/review.ts";
import {
  STATUSES,
  type Status,
  TEMPLATE_AGGREGATES,
  type Template,
  templateLevel,
} from "../../benchmark/templates/template.ts";
import { loadTemplates } from "../../benchmark/templates/template-file.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { CatatqaError } from "../../support/errors.ts";
import { counted } from "../../support/words.ts";
import { repeated, withCatalog } from "../options.ts";
import { print, printJson, startProgress } from "../output.ts";
import { addDraftOptions, type DraftFlags, kindOf, runDraft, runImport } from "../template-drafting.ts";
import { reviewInTerminal } from "../template-review.ts";
import { templateText } from "../template-text.ts";
import { textTable } from "../text-table.ts";

interface Flags extends DraftFlags {
  status?: Status;
  note?: string;
  text?: string;
  answer?: string[];
  aggregate?: Template["aggregate"];
}

type Action = (catalog: Catalog, items: string[], flags: Flags) => Promise<void>;

const ACTIONS: Record<string, [usage: string, run: Action]> = {
  list: ["list             List the templates (the default)", list],
  draft: [
    "draft [TABLE...] Draft templates, built in or with --model",
    (catalog, tables, flags) => runDraft(catalog, { ...flags, table: [...tables, ...(flags.table ?? [])] }),
  ],
  import: [
    "import FILE...   Take the templates of published records",
    (catalog, files, flags) => runImport(catalog, needed(files, "question files to import"), flags),
  ],
  show: ["show ID...       Show templates with filled examples", show],
  check: ["check [ID...]    Check templates, and exit with 1 if any fails", check],
  review: ["review [ID...]   Approve, edit or reject the drafts one by one", review],
  approve: [
    "approve ID...    Approve templates, or with --all every draft that the options select",
    verdict("approved"),
  ],
  reject: ["reject ID...     Reject templates, likewise", verdict("rejected")],
  edit: ["edit ID          Change --text, --answer or --aggregate, which also approves", edit],
};

export function define(command: Command): void {
  command
    .addArgument(new Argument("[action]", "see below").choices(Object.keys(ACTIONS)))
    .argument("[items...]", "tables, files or template ids")
    .option("--file <file>", "the template file (default: templates.yaml in the catalog)")
    .option("--table <name>", "only this table (may be repeated)", repeated)
    .addOption(new Option("--status <status>", "only templates with this status").choices(STATUSES))
    .option("--all", "approve, reject: every selected draft. draft --model: every table")
    .option("--note <text>", "approve, reject, edit: a remark to keep with the template")
    .option("--text <text>", "edit: the new wording")
    .option("--answer <column>", "edit: a column to ask for (may be repeated)", repeated)
    .addOption(new Option("--aggregate <name>", "edit: the figure to calculate").choices(TEMPLATE_AGGREGATES));
  addDraftOptions(command)
    .addHelpText("after", ["\nActions:", ...Object.values(ACTIONS).map(([usage]) => usage)].join("\n  "))
    .action((action: string | undefined, items: string[], flags: Flags) =>
      withCatalog(flags, async (catalog) =>
        ACTIONS[action ?? (flags.model ? "draft" : "list")]?.[1](catalog, items, flags),
      ),
    );
}

function needed(items: string[], what: string): string[] {
  if (items.length > 0) return items;
  throw new CatatqaError("usage", `Name the ${what}.`);
}

async function selected(catalog: Catalog, ids: string[], flags: Flags, status = flags.status): Promise<Template[]> {
  return selectTemplates(catalog, await loadTemplates(catalog, flags.file), {
    ids,
    tables: flags.table,
    status,
    kind: kindOf(flags),
  });
}

function checked(
  catalog: Catalog,
  templates: Template[],
  { seed }: Flags,
  examples: number,
): Promise<CheckedTemplate[]> {
  const progress = startProgress();
  const onProgress = (done: number, total: number): void => progress.update(`Checked ${done} of ${total}`);
  return checkTemplates(catalog, templates, { seed, examples, onProgress }).finally(progress.done);
}

async function list(catalog: Catalog, ids: string[], flags: Flags): Promise<void> {
  const templates = await selected(catalog, ids, flags);
  if (flags.json) return printJson({ templates });
  if (templates.length === 0) return print('There are no such templates. Draft some with "catatqa templates draft".');
  const rows = templates.map((one) => [
    one.id,
    one.table,
    TYPE_NAMES[TYPE_OF_TOOL[one.tool]],
    templateLevel(one),
    one.status,
    one.text,
  ]);
  print(textTable(["id", "table", "type", "level", "status", "text"], rows, 100));
}

async function show(catalog: Catalog, ids: string[], flags: Flags): Promise<void> {
  const templates = await checked(
    catalog,
    await selected(catalog, needed(ids, "ids of the templates to show"), flags),
    flags,
    3,
  );
  if (flags.json) printJson({ templates });
  else print(templates.map(templateText).join("\n\n"));
}

async function check(catalog: Catalog, ids: string[], flags: Flags): Promise<void> {
  const inUse = (await selected(catalog, ids, flags)).filter(
    ({ status }) => status !== "rejected" || ids.length > 0 || flags.status,
  );
  const results = await checked(catalog, inUse, flags, 0);
  const failing = results.filter(
    ({ template, problems, doubts }) => problems.length > 0 || (doubts.length > 0 && template.status !== "approved"),
  );
  if (failing.length > 0) process.exitCode = 1;
  if (flags.json) return printJson({ checked: results.length, failing });
  print(
    [...failing.map(templateText), `Checked ${counted(results.length, "template")}: ${failing.length} failed.`].join(
      "\n\n",
    ),
  );
}

async function review(catalog: Catalog, ids: string[], flags: Flags): Promise<void> {
  const templates = await selected(catalog, ids, flags, flags.status ?? (ids.length > 0 ? undefined : "draft"));
  const tally = await reviewInTerminal(catalog, templates, flags.file);
  if (flags.json) printJson(tally);
  else print(`\n${tally.approved} approved, ${tally.edited} edited, ${tally.rejected} rejected, ${tally.left} left.`);
}

function verdict(status: Status): Action {
  return async (catalog, ids, flags) => {
    const templates = flags.all
      ? await selected(catalog, ids, flags, flags.status ?? "draft")
      : await selected(catalog, needed(ids, "ids of the templates, or give --all"), flags);
    const changed = await setStatus(
      catalog,
      templates.map(({ id }) => id),
      status,
      flags,
    );
    if (flags.json) printJson({ templates: changed });
    else print(`${counted(changed.length, "template")} ${status}.`);
  };
}

async function edit(catalog: Catalog, [id, ...rest]: string[], flags: Flags): Promise<void> {
  const { text, answer, aggregate } = flags;
  if (id === undefined || rest.length > 0 || !(text || answer || aggregate)) {
    throw new CatatqaError("usage", "Name one template, and give --text, --answer or --aggregate.");
  }
  const edited = await editTemplate(catalog, id, { text, answer, aggregate }, flags);
  if (flags.json) printJson(edited);
  else print(templateText(edited));
}
