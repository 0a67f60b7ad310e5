import { CatatqaError } from "../support/errors.ts";

/** Runs work with a signal that fires when the client gives up or the time runs out. */
export async function withDeadline<T>(
  seconds: number,
  client: AbortSignal,
  work: (signal: AbortSignal) => T | Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort(new CatatqaError("cancelled", "The client cancelled the request."));
  const late = `The work was stopped after ${seconds} s. Narrow the request, or restart with a longer --timeout.`;
  const timer = setTimeout(() => controller.abort(new CatatqaError("timeout", late)), seconds * 1000);
  const stopped = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
  });
  if (client.aborted) cancel();
  client.addEventListener("abort", cancel);
  try {
    return await Promise.race([stopped, (async () => work(controller.signal))()]);
  } finally {
    clearTimeout(timer);
    client.removeEventListener("abort", cancel);
  }
}
