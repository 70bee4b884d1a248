import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hexDigest } from "../../base/hash.ts";
import { readRows } from "../json-rows.ts";
import { asRow } from "../row.ts";

function* foldersUpFrom(path: string): Generator<string> {
  for (let folder = path, below = ""; folder !== below; [below, folder] = [folder, dirname(folder)]) yield folder;
}

function markedRoot(folder: string): string | undefined {
  const marker = join(folder, ".project_root");
  try {
    return (statSync(marker).isFile() && readFileSync(marker, "utf8").trim()) || undefined;
  } catch {
    return undefined;
  }
}

/** The project's folder under `tmp`, for a file at any depth in its `chats`. */
export function storeOf(path: string): string {
  return dirname([...foldersUpFrom(path)].find((folder) => basename(folder) === "chats") ?? path);
}

/** Older releases leave only a hash of the project's path, so we try the projects that we know and the current one. */
export function projectOf(store: string, hash: unknown): string | undefined {
  const marked = markedRoot(store);
  if (marked) return marked;
  let listed: [string, unknown][] = [];
  readRows(join(store, "..", "..", "projects.json"), {
    agent: "",
    onRow: ({ projects }) => {
      listed = Object.entries(asRow(projects));
      return undefined;
    },
  });
  return (
    listed.find(([, name]) => name === basename(store))?.[0] ??
    [...listed.map(([root]) => root), ...foldersUpFrom(process.cwd())].find((root) =>
      [hash, basename(store)].includes(hexDigest("sha256", root)),
    )
  );
}
