const SIGNALS = ["SIGINT", "SIGTERM"] as const;
const tasks = new Set<() => Promise<void>>();

/** Runs a task before Ctrl-C ends the process, until the returned function is called. */
export function beforeInterrupt(task: () => Promise<void>): () => void {
  if (tasks.size === 0) for (const name of SIGNALS) process.prependListener(name, interrupted);
  tasks.add(task);
  return () => {
    if (tasks.delete(task) && tasks.size === 0) stopListening();
  };
}

function stopListening(): void {
  for (const name of SIGNALS) process.off(name, interrupted);
}

async function interrupted(name: NodeJS.Signals): Promise<void> {
  const due = [...tasks];
  tasks.clear();
  stopListening();
  // A program with a handler of its own decides for itself whether to end.
  const isUnhandled = process.listenerCount(name) === 0;
  await Promise.allSettled(due.map((task) => task()));
  if (isUnhandled) process.kill(process.pid, name);
}
