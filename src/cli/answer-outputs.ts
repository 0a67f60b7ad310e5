// What `ask` does with one reply beside printing it: an export, a figure, and a place in a study.
import { fstatSync } from "node:fs";
import { type Command, Option } from "commander";
import { EXPORT_FORMATS, type ExportFormat, exportAnswer, exportFormatOf } from "../ask/exports/export.ts";
import type { Reply } from "../ask/reply.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { FIGURE_KINDS, type FigureStyle } from "../figure/spec.ts";
import { CatatqaError } from "../support/errors.ts";
import { forceOption } from "./options.ts";
import { notify, printPart } from "./output.ts";
import { formatReply } from "./reply-text.ts";

export interface OutputFlags extends Pick<FigureStyle, "kind" | "fit" | "width"> {
  format?: ExportFormat;
  out?: string;
  cite?: boolean;
  figure?: string;
  log?: "x" | "y" | "xy";
  save?: string;
  study?: string;
  force?: boolean;
}

export function addOutputOptions(command: Command): Command {
  return command
    .addOption(new Option("--format <format>", "export the answer, with all its rows").choices(EXPORT_FORMATS))
    .option("--out <file>", "export it to a file: .csv, .xlsx, .md, .tex or .json")
    .option("--cite", "add the question, reading, source, checksum and cited DOIs to the export (default for xlsx)")
    .option("--no-cite", "leave them out")
    .option("--figure <file>", "also write the answer's figure: .svg or .png")
    .addOption(new Option("--kind <kind>", "the kind of figure (default: the one that suits)").choices(FIGURE_KINDS))
    .addOption(new Option("--log <axes>", "give the figure's axes a log scale").choices(["x", "y", "xy"]))
    .option("--fit", "add a least-squares line to the figure")
    .addOption(
      new Option("--width <width>", "one column of a journal (85 mm, the default) or two (175 mm)").choices([
        "single",
        "double",
      ]),
    )
    .option("--save <name>", 'keep the question in the study, which "catatqa study" runs again')
    .option("--study <file>", "with --save: the study (default: study.yaml in the catalog's folder)")
    .addOption(forceOption());
}

/** Refuses options that could not take effect, before any work is done. */
export function checkOutputs(flags: OutputFlags, isOneReply: boolean): void {
  const { format, out, figure, save } = flags;
  const isStyled = Object.values(styleOf(flags)).some((choice) => choice !== undefined);
  const problems: [boolean, string][] = [
    [
      !isOneReply && [out, figure, save].some((flag) => flag !== undefined),
      "--out, --figure and --save take one question in quotes, or --plan FILE.",
    ],
    [
      figure !== undefined && !/\.(svg|png)$/i.test(figure),
      `A figure is written as SVG or PNG. End ${figure} in .svg or .png.`,
    ],
    [
      isStyled && figure === undefined && save === undefined,
      "--kind, --log, --fit and --width need --figure FILE or --save NAME.",
    ],
    [flags.study !== undefined && save === undefined, "--study needs --save NAME."],
    [flags.cite === true && !format && out === undefined, "--cite needs --format or --out."],
    [
      format === "xlsx" && out === undefined && process.stdout.isTTY === true,
      "A workbook cannot be printed. Give --out FILE.xlsx.",
    ],
  ];
  const [, problem] = problems.find(([isSo]) => isSo) ?? [];
  if (problem) throw new CatatqaError("usage", problem);
  if (out !== undefined && !format) exportFormatOf(out);
}

function styleOf({ kind, log, fit, width }: OutputFlags): FigureStyle {
  return { kind, fit, width, logX: log?.includes("x"), logY: log?.includes("y") };
}

export async function printExport(
  catalog: Catalog,
  reply: Reply,
  question: string | undefined,
  { format = "json", cite }: OutputFlags,
): Promise<void> {
  const isFile = fstatSync(process.stdout.fd).isFile();
  for await (const part of exportAnswer(catalog, reply, format, { cite, question, isFile })) {
    if (typeof part === "string") await printPart(part, format === "json" ? "json" : "text");
    else process.stdout.write(part);
  }
  if (reply.status !== "answered") throw new CatatqaError("no_answer", formatReply(reply));
  for (const line of [`Read as: ${reply.reading}`, ...reply.warnings]) notify(line);
}

/** Each is loaded only when it is asked for, which keeps a plain question quick. */
export async function writeAll(
  catalog: Catalog,
  reply: Reply,
  question: string | undefined,
  flags: OutputFlags,
): Promise<void> {
  const { format, out, cite, figure, save, study, force } = flags;
  if (out !== undefined) {
    await (await import("../ask/exports/write-answer.ts")).writeAnswer(catalog, reply, out, {
      format,
      cite,
      question,
      force,
    });
    notify(`Wrote ${out}.`);
  }
  if (figure !== undefined) {
    const { notes } = await (await import("../ask/figures/write-figure.ts")).writeFigure(catalog, reply, figure, {
      ...styleOf(flags),
      force,
    });
    notify([`Wrote ${figure}.`, ...notes].join("\n  "));
  } else if (reply.figure && reply.status === "answered" && save === undefined)
    notify("Add --figure FILE.svg or FILE.png to draw it.");
  if (save !== undefined) {
    const options = { file: study, question, figure: styleOf(flags), replace: force };
    notify(
      `Saved as "${save}" in ${await (await import("../study/save.ts")).saveToStudy(catalog, save, reply, options)}.`,
    );
  }
}
