import { CatatqaError, messageOf } from "../support/errors.ts";
import { JOBS, type JobOutcome, type Jobs } from "./jobs.ts";

// Ending at any point is safe, since a catalog changes by one rename.
process.once("disconnect", () => process.kill(process.pid));
process.once("message", async ({ name, args }: { name: keyof Jobs; args: unknown[] }) => {
  const outcome: JobOutcome = await (JOBS[name] as (...args: unknown[]) => Promise<unknown>)(...args).then(
    (result) => ({ result }),
    (error) => ({
      code: "internal",
      message: messageOf(error),
      ...(error instanceof CatatqaError && { code: error.code, problems: error.problems }),
    }),
  );
  process.send?.(outcome);
});
