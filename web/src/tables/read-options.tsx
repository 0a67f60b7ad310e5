import type { ReactElement } from "react";
import type { ReadOptions } from "../../../src/ingest/options.ts";
import type { AddedTable } from "../../../src/ingest/result.ts";
import { OPTION_LABELS } from "../labels.ts";
import { Adder, Remove } from "../parts/chips.tsx";
import { Choice, Entry, Field } from "../parts/inputs.tsx";

const MENUS = {
  separator: {
    label: OPTION_LABELS.separator,
    words: { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space" },
  },
  decimal: { label: OPTION_LABELS.decimal, words: { ".": "Point", ",": "Comma" } },
  dateOrder: { label: OPTION_LABELS.dateOrder, words: { dmy: "Day first", mdy: "Month first" } },
} as const;

interface FormProps {
  options: ReadOptions;
  onChange(options: ReadOptions): void;
  name: string | undefined;
  onName(name: string | undefined): void;
  tables: AddedTable[];
  isFolder: boolean;
}

/** The corrections that `add` takes as options. An empty one shows what was detected. */
export function ReadOptionsForm({ options, onChange, name, onName, tables, isFolder }: FormProps): ReactElement {
  const only = tables.length === 1 ? tables[0] : undefined;
  const found = tables[0]?.settings;
  // Until a file has been read, any option may be the one that it needs.
  const isText = !found || found.separator !== undefined;
  const part = isOfSheet(tables[0]) ? OPTION_LABELS.sheet : "Table number";
  const set = (changed: ReadOptions): void => onChange({ ...options, ...changed });
  const entry = (
    label: string,
    value: string | undefined,
    hint: string | undefined,
    commit: (text: string | undefined) => void,
  ): ReactElement => (
    <Field label={label}>
      <Entry
        label={label}
        wraps={label === OPTION_LABELS.name}
        value={value ?? ""}
        placeholder={hint}
        onCommit={(text) => commit(text.trim() || undefined)}
      />
    </Field>
  );
  const names = [...new Set(tables.flatMap(({ columns }) => columns.map((column) => column.name)))];
  return (
    <section className="card" aria-label="How it is read">
      <header>
        <h2>How it is read</h2>
        <span className="muted">{`Whatever you leave alone is detected. ${isFolder ? "A change applies to every file." : "The preview follows each change."}`}</span>
      </header>
      <div className="fields">
        {!isFolder && entry(OPTION_LABELS.name, name, only?.name ?? "From the file", onName)}
        {!isFolder && (!found || found.sheet || options.sheet) && (
          <Field label={part}>
            <Entry
              label={part}
              wraps
              value={options.sheet ?? ""}
              placeholder={only?.settings?.sheet ?? "All"}
              onCommit={(text) => set({ sheet: text.trim() || undefined })}
            />
          </Field>
        )}
        {(found?.format === "PDF" || options.pages) &&
          entry(OPTION_LABELS.pages, shownRows(options.pages), "All", (text) => set({ pages: rowsIn(text) }))}
        {entry(
          OPTION_LABELS.headerRows,
          shownRows(options.headerRows),
          shownRows(only?.settings?.headerRows) ?? "Detect",
          (text) => set({ headerRows: rowsIn(text) }),
        )}
        {entry(OPTION_LABELS.skipRows, shownRows(options.skipRows), "As in 2, 7-9", (text) =>
          set({ skipRows: rowsIn(text) }),
        )}
        {entry(OPTION_LABELS.missing, options.missing?.join("; "), "As in -999; ?", (text) =>
          set({ missing: text?.split(/\s*;\s*/) }),
        )}
        {(!found || found.encoding) &&
          entry(OPTION_LABELS.encoding, options.encoding, found?.encoding ?? "Detect", (encoding) => set({ encoding }))}
        {(["separator", "decimal", "dateOrder"] as const).map((key) => {
          if (key === "separator" && !isText) return null;
          const words = new Map<string | undefined, string>(Object.entries(MENUS[key].words));
          return (
            <Field key={key} label={MENUS[key].label}>
              <Choice
                label={MENUS[key].label}
                className={options[key] ? "" : "muted"}
                value={options[key] ?? ""}
                options={[
                  ["", words.has(found?.[key]) ? `Found: ${words.get(found?.[key])?.toLowerCase()}` : "Detect"],
                  ...Object.entries(MENUS[key].words),
                ]}
                onChange={(value) => set({ [key]: value || undefined })}
              />
            </Field>
          );
        })}
      </div>
      <div className="sentence">
        {(["text", "number", "fillDown"] as const).map((key) => (
          <ColumnOption
            key={key}
            label={OPTION_LABELS[key]}
            names={names}
            chosen={options[key] ?? []}
            onChange={(chosen) => set({ [key]: chosen.length > 0 ? chosen : undefined })}
          />
        ))}
        <label className="check">
          <input
            type="checkbox"
            checked={options.keepRows ?? false}
            onChange={({ target }) => set({ keepRows: target.checked || undefined })}
          />
          Keep rows that look like units, summaries or footnotes
        </label>
      </div>
    </section>
  );
}

/** The option `sheet` chooses a sheet of a workbook, and a table of anything else. */
export function isOfSheet(table: AddedTable | undefined): boolean {
  return !table?.settings || table.settings.format === "workbook";
}

function ColumnOption({
  label,
  names,
  chosen,
  onChange,
}: {
  label: string;
  names: string[];
  chosen: string[];
  onChange(chosen: string[]): void;
}): ReactElement {
  return (
    <>
      {chosen.map((name) => (
        <span key={name} className="chip words">
          {`${name}: ${label}`} <Remove what={name} onClick={() => onChange(chosen.filter((one) => one !== name))} />
        </span>
      ))}
      <Adder
        label={label}
        names={names.filter((name) => !chosen.includes(name))}
        onAdd={(name) => onChange([...chosen, name])}
      />
    </>
  );
}

function shownRows(rows: number[] | undefined): string | undefined {
  return rows && (rows.join(", ") || "none");
}

/** "1, 4-6" as row numbers, and "none" as no rows. Anything else stays wrong, for the server to refuse. */
function rowsIn(text: string | undefined): number[] | undefined {
  if (text === undefined) return undefined;
  if (/^(none|0)$/i.test(text)) return [];
  return text.split(/[\s,]+/).flatMap((part) => {
    const ends = part.split("-").map(Number);
    const [first, last] = [Math.min(...ends), Math.max(...ends)];
    return last - first < 10_000 ? Array.from({ length: last - first + 1 }, (_, at) => first + at) : [0];
  });
}
