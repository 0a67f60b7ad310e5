import { ListChecks } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect } from "react";
import { TYPE_NAMES, TYPE_OF_TOOL } from "../../../src/benchmark/record.ts";
import type { Template } from "../../../src/benchmark/templates/template.ts";
import { TOOLS } from "../../../src/plan/plan.ts";
import { grouped } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { Choice } from "../parts/inputs.tsx";
import { SaveBadge, stateOf } from "../parts/save-status.tsx";
import { scrollIntoView } from "../parts/scroll-into-view.ts";
import { Empty, Notice } from "../parts/states.tsx";
import { useKeys } from "../parts/use-keys.ts";
import { usePlace } from "../place.ts";
import { STATUS_WORDS, StatusBadge, TemplateCard } from "./template-card.tsx";
import { useVerdicts } from "./verdicts.ts";

/** How many templates the list shows on each side of the current one. */
const NEARBY = 150;

export function Review({ stored, children }: { stored: Template[]; children: ReactNode }): ReactElement {
  const { parameters, adjust } = usePlace();
  const { id: currentId, table = "", tool = "", status = "" } = parameters;
  const filter = { table, tool, status };
  const setFilter = (changed: typeof filter): void => adjust({ ...changed, id: undefined });
  const setCurrentId = (id: string | undefined): void => adjust({ id });
  const verdicts = useVerdicts(stored);
  const { templates } = verdicts;
  const tables = useApi("GET /api/tables", {}).data?.tables.filter(({ hasData }) => hasData) ?? [];

  // The one on show stays in the list when its verdict takes it out of the filter.
  const shown = templates.filter(
    (template) =>
      template.id === currentId ||
      (["table", "tool", "status"] as const).every((key) => !filter[key] || template[key] === filter[key]),
  );
  const at = shown.findIndex(({ id }) => id === currentId);
  const current = shown[at];
  const firstId = (shown.find(({ status }) => status === "draft") ?? shown[0])?.id;
  useEffect(() => {
    if (currentId === undefined && firstId !== undefined) setCurrentId(firstId);
  });
  const step = (by: number): void => setCurrentId(shown[at + by]?.id ?? current?.id);
  const undo = (): void => verdicts.undo && setCurrentId(verdicts.undo().id);
  useKeys({ j: () => step(1), k: () => step(-1), ArrowDown: () => step(1), ArrowUp: () => step(-1), u: undo });

  const reviewed = templates.filter(({ status }) => status !== "draft").length;
  const names = [...new Set([...templates.map(({ table }) => table), ...tables.map(({ name }) => name)])];
  return (
    <div className="split wide">
      <aside className="rail">
        <h1 className="eyebrow">{`${grouped(reviewed)} of ${grouped(templates.length)} reviewed`}</h1>
        <progress aria-label="Templates reviewed" value={reviewed} max={templates.length} />
        <div className="filters">
          <Choice
            label="Table"
            value={filter.table}
            options={[["", "All tables"], ...names]}
            onChange={(table) => setFilter({ ...filter, table })}
          />
          <Choice
            label="Type"
            value={filter.tool}
            options={[["", "All types"], ...TOOLS.map((tool) => [tool, TYPE_NAMES[TYPE_OF_TOOL[tool]]] as const)]}
            onChange={(tool) => setFilter({ ...filter, tool })}
          />
          <Choice
            label="Status"
            value={filter.status}
            options={[["", "Any status"], ...Object.entries(STATUS_WORDS)]}
            onChange={(status) => setFilter({ ...filter, status })}
          />
        </div>
        <ul className="entries templates" aria-label="Templates">
          {shown.slice(Math.max(0, at - NEARBY), at + NEARBY).map((template) => (
            <li key={template.id} ref={template === current ? scrollIntoView : undefined}>
              <button
                type="button"
                tabIndex={template === current ? 0 : -1}
                aria-current={template === current}
                onClick={() => setCurrentId(template.id)}
              >
                <span>{template.text}</span>
                <small>
                  {template.status !== "draft" && <StatusBadge status={template.status} />}
                  <SaveBadge state={stateOf(verdicts.unsavedOf(template.id))} /> {template.table}
                </small>
              </button>
            </li>
          ))}
        </ul>
        <footer className="stack">{children}</footer>
      </aside>
      <div className="pane">
        {current ? (
          <TemplateCard
            key={current.id}
            template={current}
            place={`${at + 1} of ${shown.length}`}
            saving={stateOf(verdicts.unsavedOf(current.id))}
            onJudge={(verdict, note) => {
              verdicts.judge(current, verdict, note);
              step(1);
            }}
            onEdited={verdicts.remember}
          />
        ) : currentId ? (
          <Notice kind="error">The template of this link is gone. Choose one from the list.</Notice>
        ) : (
          <Empty Icon={ListChecks} title="Nothing to review here">
            <p>No template fits these filters.</p>
          </Empty>
        )}
        <p className="keys">
          <button type="button" className="quiet" onClick={() => step(-1)}>
            Previous <kbd aria-hidden>K</kbd>
          </button>
          <button type="button" className="quiet" onClick={() => step(1)}>
            Next <kbd aria-hidden>J</kbd>
          </button>
          <button
            type="button"
            className="quiet"
            aria-disabled={!verdicts.undo}
            onClick={({ detail }) => detail < 2 && undo()}
          >
            Undo <kbd aria-hidden>U</kbd>
          </button>
        </p>
      </div>
    </div>
  );
}
