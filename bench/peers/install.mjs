// Peers are installed on first use in $CATATQA_PEERS, else in .cache/peers.
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const PEERS = resolve(process.env.CATATQA_PEERS ?? join(import.meta.dirname, "../../.cache/peers"));

export const install = (command, args) => execFileSync(command, args, { stdio: ["ignore", 2, 2] });
