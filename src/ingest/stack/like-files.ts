// Finding a layout and typing cells takes far longer than reading a short file. So a file with the very header of one
// that was read, and only plain cells of the same kinds under it, goes to DuckDB as it is.
import { isAscii, isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import iconv from "iconv-lite";
import type { Column } from "../../catalog/table.ts";
import { SUMMARY_WORDS } from "../layout/summary-rows.ts";
import { MB } from "../limits.ts";
import type { FileTable } from "../read-file.ts";
import { RecordSplitter, USUAL_SEPARATORS } from "../sources/records.ts";
import { StagedLines } from "../staged-lines.ts";
import { scratchFile, type Workspace } from "../workspace.ts";
import type { Content, Member, ReadFile } from "./member.ts";
import { settingsIn } from "./settings.ts";

/** One block of `hashFile`. A longer file is quick enough on the ordinary path. */
const MOST_BYTES = 4 * MB;
const MOST_COLUMNS = 200;
/** Codes for no data. They are left to the ordinary path, unless the first file has measurements of their size. */
const CODES: [pattern: string, size: number][] = [
  ["99[.,]9+", 100],
  ...[3, 4, 5, 6].map((digits): [string, number] => [`9{${digits}}(?:[.,](?:9+|0+))?`, 10 ** digits]),
  ["3276[78]|65535", 65535],
  [
    String.raw`9{7,}(?:[.,]\d+)?|214748364[78]|-(?:9{2,}|7{3,}|8{3,}|3276[78]|214748364[78])(?:[.,]\d+)?`,
    Number.POSITIVE_INFINITY,
  ],
];
const EXPONENT = String.raw`(?:[eE](?:-\d{1,3}|\+?0{0,2}1?\d))`;
const DAY = String.raw`(?:19|20)\d\d-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const TIME = String.raw`(?!00:00:00)(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d`;
const NO_LABEL = new RegExp(`(?<![a-z\\d])(?:${SUMMARY_WORDS}|(?:ditto|idem|ibid|do|same|as above)(?![a-z]))`, "i");

/** The files that are like one which was read in the ordinary way. */
export class LikeFiles {
  readonly #content: Content;
  readonly #path: string;
  readonly #lines = new StagedLines();
  readonly #line: RegExp;
  readonly #hasText: boolean;
  #header: string | undefined;
  #count = 0;

  private constructor(
    private readonly first: ReadFile,
    private readonly member: Member,
    private readonly table: FileTable,
    private readonly separator: string,
    workspace: Workspace,
  ) {
    const { decimal = separator === ";" ? undefined : "." } = table.settings;
    const cells = table.columns.map((column) => cellPattern(column, separator, decimal));
    this.#line = new RegExp(`${cells.join(`[${separator}]`)}\n`, "y");
    this.#hasText = table.columns.some(({ type }) => type === "text");
    this.#path = scratchFile(workspace, "csv");
    const columns = table.columns.map((column, at): Column => {
      const [text, value] = [`t${at}`, `v${at}`];
      return { ...column, stored: { value: column.type === "text" ? text : value, text } };
    });
    const source = { kind: "lines" as const, path: this.#path, separator, decimal };
    this.#content = { ...member.content, columns, source, stride: MOST_BYTES };
  }

  /** Undefined unless the file's one table is plain. */
  static of(first: ReadFile, tables: readonly FileTable[], workspace: Workspace): LikeFiles | undefined {
    const [[member], [table]] = [first.members, tables];
    const { separator = "", format, encoding = "" } = table?.settings ?? {};
    if (!member || !table?.header || tables.length > 1 || format !== "text") return undefined;
    const { headings, hasRules, top, bottom } = table.header;
    const isPlain =
      USUAL_SEPARATORS.includes(separator) &&
      !encoding.startsWith("utf-16") &&
      !hasRules &&
      top <= bottom &&
      table.doubts.length === 0 &&
      table.rows === member.lastRow - bottom &&
      headings.length <= MOST_COLUMNS &&
      headings.length === table.columns.length &&
      headings.every(({ at }, place) => at === place) &&
      table.columns.some(({ type }) => type === "number") &&
      table.columns.every(({ stored, annotation }, at) => !stored?.noise && annotation.unit === headings[at]?.unit);
    return isPlain ? new LikeFiles(first, member, table, separator, workspace) : undefined;
  }

  /** Takes a file if it is like the first, which must itself be offered before any other. */
  take(file: string, path: string): ReadFile | undefined {
    const { size, mtimeMs: modified } = statSync(path);
    if (size > MOST_BYTES) return undefined;
    const bytes = readFileSync(path);
    const raw = bytes.toString("latin1").replace(/^\xef\xbb\xbf/, "");
    const text = raw.includes("\r") ? raw.replaceAll("\r\n", "\n") : raw;
    const { top = 1, bottom = 1 } = this.table.header ?? {};
    const starts = [0];
    while (starts.length <= bottom) starts.push(text.indexOf("\n", starts.at(-1)) + 1 || text.length);
    const header = text.slice(starts[top - 1], starts[bottom]);
    this.#header ??= header;
    if (header !== this.#header) return undefined;

    let [end, lines] = [starts[bottom] ?? 0, 0];
    const whole = text.endsWith("\n") ? text : `${text}\n`;
    for (this.#line.lastIndex = end; this.#line.test(whole); lines++) end = this.#line.lastIndex;
    const body = whole.slice(starts[bottom], end);
    if (lines === 0 || whole.slice(end).trim() !== "" || (this.#hasText && NO_LABEL.test(body))) return undefined;
    const settings = this.#settingsIn(text.slice(0, starts[top - 1]));
    if (!settings) return undefined;

    const slot = this.#count++;
    this.#lines.addRun(slot * MOST_BYTES + bottom + 1, { bytes: body, lines }, this.separator, 0);
    appendFileSync(this.#path, this.#lines.take());
    const checksum = createHash("sha256").update(createHash("sha256").update(bytes).digest()).digest("hex");
    const member = { ...this.member, settings, content: this.#content, slot, lastRow: bottom + lines };
    return { file, size, modified, checksum, conventions: this.first.conventions, members: [member] };
  }

  /** Undefined where the lines above the header are of another kind than the first file's. */
  #settingsIn(above: string): Member["settings"] | undefined {
    const [bytes, { encoding = "utf-8" }] = [Buffer.from(above, "latin1"), this.table.settings];
    if (!isAscii(bytes) && isUtf8(bytes) !== (encoding === "utf-8")) return undefined;
    if (above.split("\n").some((line) => line.includes("\r") || line.split('"').length % 2 === 0)) return undefined;
    const rows = new RecordSplitter(this.separator).push(iconv.decode(bytes, encoding));
    const settings = settingsIn(rows, this.separator);
    return Object.keys(settings).join("\n") === Object.keys(this.member.settings).join("\n") ? settings : undefined;
  }
}

function cellPattern({ type, profile }: Column, separator: string, decimal: string | undefined): string {
  if (type === "date") return `${DAY}(?:[T ]${TIME})?`;
  if (type === "text") return String.raw`[A-Za-z](?: ?[^\0- \x7f-\xff"${separator}]){0,200}`;
  const fraction = decimal && decimal !== separator ? String.raw`(?:[${decimal}]\d{1,18}${EXPONENT}?)?` : "";
  const codes = CODES.flatMap(([pattern, size]) => (10 * Number(profile?.max) < size ? pattern : []));
  return String.raw`(?!(?:${codes.join("|")})[${separator}\n])-?(?:0|[1-9]\d{0,14})${fraction}`;
}
