import { randomUUID } from "node:crypto";
import { z } from "zod";
import { CatatqaError, messageOf } from "../support/errors.ts";

export const taskSchema = z
  .object({
    id: z.string(),
    kind: z.enum(["questions", "run"]),
    name: z.string().describe("The question set or the run that it makes"),
    state: z.enum(["running", "done", "cancelled", "failed"]),
    done: z.number(),
    total: z.number().describe("0 until it is known"),
    remarks: z.array(z.string()).describe("What fell short, or why it failed"),
  })
  .meta({ id: "Task" });

export type Task = z.infer<typeof taskSchema>;

/** What long work is given: the signal that ends it, and where it tells how far it is. */
export interface Watch {
  signal: AbortSignal;
  onProgress?(done: number, total: number): void;
}

/** Work that outlives the request that began it, so that a page can be left or loaded again meanwhile. */
export class Tasks {
  readonly #all = new Map<string, { task: Task; stop: AbortController; ended: Promise<void> }>();

  list(): Task[] {
    return [...this.#all.values()].map(({ task }) => task);
  }

  /** `work` gives its remarks. */
  start(kind: Task["kind"], name: string, work: (watch: Watch) => Promise<string[]>): Task {
    const key = `${kind} ${name}`;
    if (this.#all.get(key)?.task.state === "running") {
      throw new CatatqaError("conflict", `${name} is already under way. Wait for it, or cancel it.`);
    }
    const task: Task = { id: randomUUID(), kind, name, state: "running", done: 0, total: 0, remarks: [] };
    const stop = new AbortController();
    const end = (state: Task["state"], remarks: string[]): void => void Object.assign(task, { state, remarks });
    const ended = work({ signal: stop.signal, onProgress: (done, total) => Object.assign(task, { done, total }) }).then(
      (remarks) => end("done", remarks),
      (error) => (stop.signal.aborted ? end("cancelled", []) : end("failed", [messageOf(error)])),
    );
    this.#all.set(key, { task, stop, ended });
    return task;
  }

  async cancel(id: string): Promise<Task> {
    const found = [...this.#all.values()].find(({ task }) => task.id === id);
    if (!found) throw new CatatqaError("not_found", "There is no such task. It may belong to an earlier server.");
    found.stop.abort();
    await found.ended;
    return found.task;
  }

  async close(): Promise<void> {
    await Promise.all(this.list().map(({ id }) => this.cancel(id)));
  }
}
