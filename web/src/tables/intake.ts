// Files come in by a picker, a drop or a paste. Each way ends at the address of their preview.
import { useMutation } from "@tanstack/react-query";
import { createContext, useContext, useEffect, useRef, useState } from "react";
import { counted } from "../../../src/support/words.ts";
import { call } from "../api.ts";
import { usePlace } from "../place.ts";

interface Incoming {
  file: File;
  /** The folders that it lay in, from the one that was dropped. */
  folders: string[];
}

export interface Intake {
  take(files: Incoming[] | Promise<Incoming[]>): void;
  cancel(): void;
  isDragging: boolean;
  /** While files are being sent. */
  progress?: { done: number; total: number };
  error?: Error | null;
}

const HIDDEN = /^\.|^(node_modules|__MACOSX)$/;

export const IntakeContext = createContext<Intake>({ take() {}, cancel() {}, isDragging: false });

export function useIntake(): Intake {
  return useContext(IntakeContext);
}

/** Takes in files, also those that are dropped anywhere in the window. */
export function useIntakeState(): Intake {
  const { goTo } = usePlace();
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const [isDragging, setDragging] = useState(false);
  const stop = useRef(new AbortController());
  const sending = useMutation({
    async mutationFn({ files, signal }: { files: Incoming[] | Promise<Incoming[]>; signal: AbortSignal }) {
      const all = (await files).filter(
        ({ file, folders }) => ![...folders.slice(1), file.name].some((name) => HIDDEN.test(name)),
      );
      const roots = new Set(all.map(({ folders }) => folders[0]));
      const [first] = all;
      if (!first) throw new Error("That holds no file. Choose a file, or a folder with files in it.");
      // Several things at once go as one folder.
      const around = all.length > 1 && (roots.size > 1 || roots.has(undefined)) ? [counted(all.length, "file")] : [];
      let upload: string | undefined;
      for (const [done, { file, folders }] of all.entries()) {
        setProgress({ done, total: all.length });
        const folder = [...around, ...folders].map(plainName).join("/");
        const input = { name: plainName(file.name), ...(folder && { folder }), ...(upload && { upload }) };
        upload = (await call("POST /api/uploads", input, { file, signal })).upload;
      }
      const folder = around[0] ?? first.folders[0];
      return { upload, ...(folder ? { folder } : { file: first.file.name }) };
    },
  });
  const cancel = (): void => {
    stop.current.abort();
    sending.reset();
  };
  const take: Intake["take"] = (files) => {
    stop.current.abort();
    stop.current = new AbortController();
    goTo("tables");
    sending.mutate({ files, signal: stop.current.signal }, { onSuccess: (address) => goTo("tables", address) });
  };
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setDragging(type === "dragover");
        if (type === "drop") take(dropped(event.dataTransfer));
      };
      addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  });
  return { take, cancel, isDragging, progress: sending.isPending ? progress : undefined, error: sending.error };
}

/** Instruments put times in their files' names, and the server takes no colon. */
export function plainName(name: string): string {
  return name.replace(/[:\\]/g, "-");
}

export function picked(files: FileList | null): Incoming[] {
  return [...(files ?? [])].map((file) => ({ file, folders: file.webkitRelativePath.split("/").slice(0, -1) }));
}

/** A copied table. Its markup keeps merged cells and superscripts, which its plain text loses. */
export function pasted(text: string, html = ""): Incoming[] {
  const file = /<table/i.test(html)
    ? new File([`<!doctype html><meta charset="utf-8">${html}`], "pasted.html")
    : new File([text], "pasted.txt");
  return [{ file, folders: [] }];
}

async function dropped({ items }: DataTransfer): Promise<Incoming[]> {
  // The items can be read only during the event.
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry, []) : file ? [{ file, folders: [] }] : [];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry, folders: string[]): Promise<Incoming[]> {
  if (folders.length > 0 && HIDDEN.test(entry.name)) return [];
  if (entry.isFile)
    return [{ file: await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)), folders }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Incoming[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return files;
    for (const inner of some) files.push(...(await filesUnder(inner, [...folders, entry.name])));
  }
}
