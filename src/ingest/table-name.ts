import { basename } from "node:path";

/** A file's name without its folder and its extension. */
export function tableNameOf(path: string): string {
  return basename(path)
    .replace(/(?<=.)(\.[a-z][a-z\d]{1,7})?(\.gz)?$/i, "")
    .normalize("NFC");
}
