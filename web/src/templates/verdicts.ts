import { useState } from "react";
import type { Status, Template } from "../../../src/benchmark/templates/template.ts";
import { jsonOrNothing } from "../../../src/support/validate.ts";
import { shortened } from "../../../src/support/words.ts";
import { linkTo } from "../place.ts";
import { type Save, save, type Unsaved, useUnsaved } from "../saves.ts";

const HISTORY = "catatqa-verdicts";
const MOST_UNDONE = 100;

export interface Verdicts {
  /** The templates as they will be once the verdicts on their way are saved. */
  templates: Template[];
  unsavedOf(id: string): Unsaved[];
  judge(template: Template, status: Status, note?: string): void;
  /** Lets a change that was saved in another way be undone. */
  remember(before: Template, after: Template): void;
  /** Takes the last change back, and gives its template. */
  undo?(): Template;
}

const keyOf = (id: string): string => `template ${id}`;
const about = (template: Template, what: string): { what: string; key: string; link: string } => ({
  what: `${what} “${shortened(template.text, 80)}”`,
  key: keyOf(template.id),
  link: linkTo("templates", { id: template.id }),
});

function judged(template: Template, status: Status, note?: string): Template {
  return { ...template, status, ...(note && { note }) };
}

function resultOf(change: Save): Template[] {
  if (change.route === "POST /api/templates/restore") return [change.input.template as Template];
  if (change.route !== "POST /api/templates/status") return [];
  const { seen = [], status, note } = change.input;
  return seen.map((template) => judged(template as Template, status, note));
}

/** The review moves on at once, while verdicts are saved one after another. Each names the text that was seen. */
export function useVerdicts(stored: Template[]): Verdicts {
  const unsaved = useUnsaved();
  const [history, setHistory] = useState(
    () => (jsonOrNothing(sessionStorage.getItem(HISTORY) ?? "") ?? []) as [before: Template, after: Template][],
  );
  const keep = (next: typeof history): void => {
    setHistory(next);
    sessionStorage.setItem(HISTORY, JSON.stringify(next.slice(-MOST_UNDONE)));
  };
  const coming = new Map(
    unsaved.flatMap(({ save, error }) => (error ? [] : resultOf(save))).map((one) => [one.id, one]),
  );
  const remember = (before: Template, after: Template): void => keep([...history, [before, after]]);
  const last = history.at(-1);
  return {
    templates: stored.map((template) => coming.get(template.id) ?? template),
    unsavedOf: (id) => unsaved.filter(({ save }) => save.key === keyOf(id)),
    remember,
    judge(template, status, note) {
      const input = { ids: [template.id], status, note, seen: [template] };
      const what = `${status === "approved" ? "Approving" : "Rejecting"}${note ? `, with the note “${note}”,` : ""}`;
      save({ route: "POST /api/templates/status", input, ...about(template, what) });
      remember(template, judged(template, status, note));
    },
    undo:
      last &&
      (() => {
        const [template, seen] = last;
        save({
          route: "POST /api/templates/restore",
          input: { template, seen },
          ...about(seen, "Undoing the change to"),
        });
        keep(history.slice(0, -1));
        return template;
      }),
  };
}
