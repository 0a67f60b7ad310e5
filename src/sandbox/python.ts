import { execFile } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { z } from "zod";

const pythonSchema = z.object({
  executable: z.string(),
  version: z.string(),
  pandas: z.string(),
  prefixes: z.array(z.string()),
  importPaths: z.array(z.string()),
});

/** A Python that has pandas. */
export type Python = z.infer<typeof pythonSchema>;

export function assetPath(name: string): string {
  return fileURLToPath(new URL(`../../assets/${name}`, import.meta.url));
}

/** The chosen Python if it has pandas, and with no choice the first usual one that has. */
export async function findPython(chosen: string | undefined): Promise<Python | undefined> {
  for (const command of chosen ? [chosen] : ["python3", "python", "/usr/bin/python3"]) {
    try {
      const { stdout } = await promisify(execFile)(command, [assetPath("describe_python.py")], { timeout: 120_000 });
      return pythonSchema.parse(JSON.parse(stdout.trim().split("\n").at(-1) ?? ""));
    } catch {
      // It is not installed, or it lacks pandas.
    }
  }
  return undefined;
}

export function findOnPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders
    .map((folder) => join(folder, program))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}
