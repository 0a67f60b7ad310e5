import { join } from "node:path";
import { codeOf } from "../../support/errors.ts";
import { counted } from "../../support/words.ts";
import { LikeFiles } from "./like-files.ts";
import type { ReadFile } from "./member.ts";
import { type Reading, readMembers } from "./read-member.ts";

const MOST_KINDS = 8;

/** Reads the files of a folder in turn. */
export async function readFiles(folder: string, files: readonly string[], reading: Reading): Promise<ReadFile[]> {
  const kinds: LikeFiles[] = [];
  const found: ReadFile[] = [];
  for (const file of files) {
    reading.workspace.onStep(`${found.length} of ${counted(files.length, "file")} read`);
    const path = join(folder, file);
    const taken = takenBy(kinds, file, path);
    if (taken) {
      found.push(taken);
      continue;
    }
    const { read, tables } = await readMembers(file, path, reading);
    const isOpen = kinds.length < MOST_KINDS && files.length > 1 && !reading.options.skipRows;
    const kind = isOpen ? LikeFiles.of(read, tables, reading.workspace) : undefined;
    const again = kind && takenBy([kind], file, path);
    if (again) kinds.push(kind);
    found.push(again ? { ...read, members: again.members } : read);
  }
  return found;
}

function takenBy(kinds: readonly LikeFiles[], file: string, path: string): ReadFile | undefined {
  try {
    for (const kind of kinds) {
      const taken = kind.take(file, path);
      if (taken) return taken;
    }
  } catch (error) {
    // The ordinary path says why the file cannot be opened.
    if (!["ENOENT", "EACCES", "EPERM", "EBUSY"].includes(codeOf(error) ?? "")) throw error;
  }
  return undefined;
}
