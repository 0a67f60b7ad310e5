import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";

fc.configureGlobal({ seed: 20_250_101 });

// Tests keep their record of outputs away from the user's own.
process.env.XDG_STATE_HOME = join(tmpdir(), `catatqa-test-state-${process.getuid?.()}`);
