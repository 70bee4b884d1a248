import { isUtf8 } from "node:buffer";
import type { ValidateFunction } from "ajv";
import { lazyLibrary } from "../base/built.ts";
import { faultIn, UsageError } from "../base/usage-error.ts";
import type { FileTree } from "../files/file-tree.ts";
import { isSimpleEnough, whyTooComplex } from "../files/glob.ts";
import { child } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";
import { jsonFaultWords, LENIENT_JSON, parseJson } from "../parse/json.ts";
import { type ConfigNode, keyName, type SyntaxFault } from "../parse/node.ts";
import { checkSchema } from "../parse/schema-check.ts";
import { CONFIG_FILE, CONFIG_VERSION, type Config } from "./config.ts";

const validator = lazyLibrary<ValidateFunction>("config-validator");
const PACKAGE_KEY = "agentBudget";
/** It must be easy to type after `--agent custom:`. */
const AGENT_NAME = /^[\w.-]+$/;

function faultsOf(node: ConfigNode): SyntaxFault[] {
  const version = node.get("version");
  if (version && Number(version.number) > CONFIG_VERSION) {
    return [{ at: version.place, message: `version ${version.number} needs a newer agent-budget.` }];
  }
  const overrides = node.get("overrides")?.items ?? [];
  const custom = node.get("customAgents")?.entries ?? [];
  const misnamed = custom.filter(([name]) => !AGENT_NAME.test(name));
  const patterns = [
    node.get("ignore"),
    node.get("startFolders"),
    ...overrides.map((override) => override.get("files")),
    ...custom.map(([, agent]) => agent.get("files")),
  ];
  const wild = patterns
    .flatMap((array) => array?.items ?? [])
    .filter((pattern) => !isSimpleEnough(pattern.string ?? ""));
  return [
    ...checkSchema(validator(), node),
    ...misnamed.map(([, { place, key }]) => ({
      at: place,
      message: `${keyName(key)} needs a name made of letters, digits, ".", "_" and "-".`,
    })),
    ...wild.map(({ place, key, string = "" }) => ({
      at: place,
      message: `${keyName(key)} is too complex: it ${whyTooComplex(string)}.`,
    })),
  ];
}

function fail(tree: FileTree, faults: readonly SyntaxFault[]): never {
  throw new UsageError(faults.map(({ at, message }) => `${tree.show(at.path)}:${at.line}: ${message}`).join("\n"), {
    faults,
  });
}

function parseConfig(tree: FileTree, file: TextFile): Config {
  if (file.text.trim() === "")
    fail(tree, [
      { at: file.placeAt(0), message: "the file is empty. Restore it, or write {} in it for the defaults." },
    ]);
  const { node, fault, overridden = [] } = parseJson(file, LENIENT_JSON);
  if (fault) fail(tree, [{ at: fault.at, message: `${jsonFaultWords(fault)}.` }]);
  const own = file.path.endsWith("/package.json") ? node.get(PACKAGE_KEY) : node;
  const repeats = overridden
    .filter(({ key }) => own === node || key[0] === PACKAGE_KEY)
    .map(({ key, place }) => ({
      at: place,
      message: `${keyName(key)} is set here and again on line ${node.nearest(...key).place.line}. Merge the two into one.`,
    }));
  const faults = [...repeats, ...(own ? faultsOf(own) : [])];
  if (!isUtf8(file.bytes) && JSON.stringify(own?.value)?.includes("\uFFFD"))
    faults.push({ at: file.placeAt(file.text.indexOf("\uFFFD")), message: "the file is not UTF-8. Save it as UTF-8." });
  if (faults.length) fail(tree, faults);
  return { ...(own?.value as Config | undefined), customAgents: own?.get("customAgents"), node: own };
}

/** Whether our config is looked for at this path. */
export function isConfigPath({ root }: FileTree, path: string): boolean {
  return [CONFIG_FILE, "package.json"].some((name) => path === child(root, name));
}

/** The config in the given file, else the root's own file, else the key in its package.json. */
export function loadConfig(tree: FileTree, given?: TextFile): Config {
  const path = child(tree.root, CONFIG_FILE);
  const own = given ?? tree.read(path);
  if (own) return parseConfig(tree, own);
  if (tree.refused.has(path) || tree.exists(path) || tree.isLink(path))
    throw faultIn(path, `${CONFIG_FILE} was not read: ${tree.refused.get(path) ?? "it is not a file"}.`);
  const manifest = tree.read(child(tree.root, "package.json"));
  return manifest?.text.includes(`"${PACKAGE_KEY}"`) ? parseConfig(tree, manifest) : {};
}
