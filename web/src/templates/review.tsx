import { useMutation } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { TYPE_NAMES, TYPE_OF_TOOL } from "../../../src/benchmark/record.ts";
import type { Status, Template } from "../../../src/benchmark/templates/template.ts";
import { TOOLS } from "../../../src/plan/plan.ts";
import { grouped } from "../../../src/support/words.ts";
import { call, queryClient, useApi } from "../api.ts";
import { Choice } from "../parts/inputs.tsx";
import { Empty, Notice } from "../parts/states.tsx";
import { useKeys } from "../parts/use-keys.ts";
import { STATUS_WORDS, StatusBadge, TemplateCard } from "./template-card.tsx";

/** How many templates the list shows on each side of the current one. */
const NEARBY = 150;

interface Verdict {
  template: Template;
  status: Status;
  note?: string;
}

export function Review({
  templates,
  footer,
}: {
  templates: Template[];
  footer(table?: string): ReactNode;
}): ReactElement {
  const [filter, setFilter] = useState({ table: "", tool: "", status: "" });
  const [currentId, setCurrentId] = useState(() => templates.find(({ status }) => status === "draft")?.id);
  const [history, setHistory] = useState<Template[]>([]);
  const [refusals, setRefusals] = useState<string[]>([]);
  const tables = useApi("GET /api/tables", {}).data?.tables.filter(({ hasData }) => hasData) ?? [];

  const shown = templates.filter((template) =>
    (["table", "tool", "status"] as const).every((key) => !filter[key] || template[key] === filter[key]),
  );
  const at = Math.max(
    0,
    shown.findIndex(({ id }) => id === currentId),
  );
  const current = shown[at];
  const step = (by: number): void => setCurrentId(shown[at + by]?.id ?? current?.id);

  // The review moves on at once, while verdicts are saved one after another.
  const save = useMutation({
    scope: { id: "verdicts" },
    mutationFn: ({ template, status, note }: Verdict) =>
      call("POST /api/templates/status", { ids: [template.id], status, note }),
    onSuccess: ({ templates }) => templates.forEach(showSaved),
    onError: (error, { template }) =>
      setRefusals((earlier) => [...earlier, `Not saved: “${template.text}” ${error.message}`]),
  });
  const judge = (status: Status, note?: string): void => {
    if (!current) return;
    save.mutate({ template: current, status, note });
    setHistory([...history, current]);
    step(1);
  };
  const undo = (): void => {
    const last = history.at(-1);
    if (!last) return;
    save.mutate({ template: last, status: last.status });
    setHistory(history.slice(0, -1));
    setCurrentId(last.id);
  };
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
                  {template.status !== "draft" && <StatusBadge status={template.status} />} {template.table}
                </small>
              </button>
            </li>
          ))}
        </ul>
        <footer className="stack">{footer(filter.table || undefined)}</footer>
      </aside>
      <div className="pane">
        {refusals.length > 0 && (
          <Notice kind="error">
            {refusals.join(" ")}{" "}
            <button type="button" className="link" onClick={() => setRefusals([])}>
              Dismiss
            </button>
          </Notice>
        )}
        {current ? (
          <TemplateCard
            key={current.id}
            template={current}
            place={`${at + 1} of ${shown.length}`}
            onJudge={judge}
            onEdited={showSaved}
          />
        ) : (
          <Empty Icon={ListChecks} title="Nothing to review here">
            <p>No template fits these filters.</p>
          </Empty>
        )}
        <p className="keys">
          <kbd>J</kbd> next <kbd>K</kbd> previous <kbd>U</kbd> undo the last verdict
        </p>
      </div>
    </div>
  );
}

function scrollIntoView(element: Element | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

/** Puts a saved template in the list, which would be slow to fetch again after every verdict. */
function showSaved(saved: Template): void {
  queryClient.setQueryData<{ templates: Template[] }>(
    ["GET /api/templates", {}],
    (list) => list && { templates: list.templates.map((template) => (template.id === saved.id ? saved : template)) },
  );
}
