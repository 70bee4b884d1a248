import { posix } from "node:path";

/** A folder imports only from those before it. The folders of one inner list stand side by side. */
const ORDER = [
  "base",
  "files",
  "parse",
  "tokens",
  "edits",
  "prompt",
  "manifests",
  "agents",
  "findings",
  "rules",
  "config",
  "engine",
  ["compare", "fix"],
  "bill",
  "logs",
  "snapshot",
  "commands",
  "reporters",
  ["cli", "action", "lsp", "index.ts"],
];

/** What a folder may not import although the order allows it: other folders, or modules. */
const BARRED: Readonly<Record<string, { imports: RegExp; because: string }>> = {
  agents: {
    imports: /^node:(?:fs|child_process)(?:\/|$)/,
    because: "an agent's model sees files only through the FileTree",
  },
  rules: { imports: /^(?:agents$|node:)/, because: "a rule knows no agent and does no I/O" },
  reporters: {
    imports: /^(?:parse|tokens|agents|rules|config|engine|compare|fix|snapshot)$/,
    because: "a reporter only words the result that it is given",
  },
};

const IMPORT = /(?:^(?:import|(?:import|export|\})[^"\n]* from) |\bimport\()"([^"]+)"/gm;

const layerOf = (path: string): string => path.replace(/^src\//, "").split("/")[0] ?? path;
const rankOf = (layer: string): number => ORDER.findIndex((each) => [each].flat().includes(layer));

function whyNotAllowed(path: string, specifier: string): string | undefined {
  const isOurs = specifier.startsWith(".") && !specifier.endsWith(".json");
  const [from, to] = [layerOf(path), isOurs ? layerOf(posix.join(path, "..", specifier)) : specifier];
  if (isOurs && to !== from && (rankOf(to) === -1 || rankOf(to) >= rankOf(from)))
    return `${to} does not come before ${from}`;
  // Whatever a reporter prints passes through the one module that hides secrets.
  if (from === "reporters" && specifier.endsWith("/parse/secrets.ts")) return undefined;
  return BARRED[from]?.imports.test(to) ? BARRED[from].because : undefined;
}

/** A sentence for each import of a source file that breaks the order. The path is relative to the repository. */
export function importFaults(path: string, text: string): string[] {
  if (rankOf(layerOf(path)) === -1) return [`${path} is in a folder that has no place in the order.`];
  return [...text.matchAll(IMPORT)].flatMap(([, specifier = ""]) => {
    const reason = whyNotAllowed(path, specifier);
    return reason ? `${path} may not import ${specifier}: ${reason}.` : [];
  });
}
