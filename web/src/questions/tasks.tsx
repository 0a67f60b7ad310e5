import type { ReactElement } from "react";
import type { Task } from "../../../src/server/tasks.ts";
import { counted, grouped } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { Failure, Notice } from "../parts/states.tsx";
import { useChange } from "../saves.ts";

/** The server's long work of one kind, and a mark that changes whenever some of it ends. */
export function useTasks(kind: Task["kind"]): { tasks: Task[]; version: string } {
  const tasks = useApi("GET /api/tasks", {}, { everyMs: 700 }).data?.tasks.filter((task) => task.kind === kind) ?? [];
  return { tasks, version: tasks.map(({ state }) => state).join() };
}

/** A task's progress, with the way to stop it, or why it gave no result. */
export function TaskCard({ task: { id, name, state, done, total, remarks } }: { task: Task }): ReactElement {
  const cancel = useChange("POST /api/tasks/cancel");
  if (state === "failed") return <Notice kind="error">{`${name} failed. ${remarks.join(" ")}`}</Notice>;
  if (state !== "running") return <Notice kind="info">{`${name} was cancelled.`}</Notice>;
  return (
    <section className="card" aria-label={`Progress of ${name}`}>
      <header>
        <b>{name}</b>
        <span className="muted">{total > 0 ? `${grouped(done)} of ${counted(total, "question")}` : "Starting…"}</span>
        <button type="button" className="actions" onClick={() => cancel.mutate({ id })}>
          Cancel
        </button>
      </header>
      <progress aria-label="Questions done" value={done} max={total || 1} />
      <Failure error={cancel.error} />
    </section>
  );
}
