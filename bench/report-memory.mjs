// For `node --import`: ends standard error with the peak memory, in megabytes.
import { ownPeakMegabytes } from "./memory.mjs";

process.on("exit", () => console.error(`\n${ownPeakMegabytes()}`));
