import { type ReactElement, useState } from "react";
import { describePlan } from "../../../src/plan/describe.ts";
import { type Plan, parsePlan, type StepsPlan, shortestForm } from "../../../src/plan/plan.ts";
import { STEPS_GUIDE } from "../../../src/plan/written/guide.ts";
import { parseJson } from "../../../src/support/validate.ts";
import { Failure } from "../parts/states.tsx";

/** A plan in steps: its text to change, and what that text says in words as it is typed. */
export function TextEditor({ plan, onChange }: { plan: StepsPlan; onChange(plan: Plan): void }): ReactElement {
  const [text, setText] = useState(() => stepByStep(plan));
  const draft = readDraft(text);
  const run = (): void => draft.plan && onChange(shortestForm(draft.plan));
  return (
    <div className="stack steps">
      {draft.reading && <p>{draft.reading}.</p>}
      <textarea
        aria-label="Plan in steps"
        spellCheck={false}
        rows={Math.min(20, text.split("\n").length + 1)}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && run()}
      />
      <Failure error={draft.error ?? null} />
      <div>
        <button type="button" className="primary" disabled={!draft.plan} onClick={run}>
          Run
        </button>
      </div>
      <details>
        <summary>How to write steps</summary>
        <pre>{STEPS_GUIDE}</pre>
      </details>
    </div>
  );
}

/** JSON with a line for each step and each inner plan. */
function stepByStep({ table, let: inner, steps, value, limits }: StepsPlan): string {
  const json = JSON.stringify;
  const block = (lines: string[]): string => `\n    ${lines.join(",\n    ")}\n  `;
  const fields = [
    `"table": ${json(table)}`,
    inner && `"let": {${block(Object.entries(inner).map(([name, one]) => `${json(name)}: ${json(one)}`))}}`,
    steps && `"steps": [${steps.length > 0 ? block(steps.map((step) => json(step))) : ""}]`,
    value && `"value": ${json(value)}`,
    limits && `"limits": ${json(limits)}`,
  ];
  return `{\n  ${fields.filter(Boolean).join(",\n  ")}\n}`;
}

function readDraft(text: string): { plan?: Plan; reading?: string; error?: Error } {
  try {
    const plan = parsePlan(parseJson(text, "The plan"));
    return { plan, reading: describePlan(plan) };
  } catch (error) {
    return { error: error as Error };
  }
}
