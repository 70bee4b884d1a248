import { cached, compareText, oncePer, sum } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child, dirname, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { parseToml } from "../../parse/toml.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import type { CodexConfig } from "./config.ts";
import { BUILTIN_ROLES, type Model, SIZES } from "./data.ts";
import { roleFault } from "./role-checks.ts";

interface Role {
  name: string;
  description?: ConfigNode;
  /** The role's own file, which may fix its model and effort. */
  settings?: ConfigNode;
}

const parseRoleFile = oncePer((file: TextFile) => parseToml(file));
const textAt = (node: ConfigNode | undefined, key: string): string => node?.get(key)?.string?.trim() ?? "";

function roleFiles(tree: FileTree, folder: string): TextFile[] {
  return tree.list(folder).flatMap(({ name, kind }) => {
    if (kind === "folder") return roleFiles(tree, child(folder, name));
    return (name.endsWith(".toml") && tree.read(child(folder, name))) || [];
  });
}

/** Roles come from `[agents.NAME]` tables and from each layer's agents folder. A higher layer's wins. */
function findRoles({ tree }: AgentContext, config: CodexConfig): Loaded & { roles: Role[] } {
  const passedOver: PassedOver[] = [];
  const roles = new Map<string, Role>();
  const declaredFiles = new Set<TextFile | undefined>();
  for (const [key, table] of config.get("agents")?.entries ?? []) {
    const written = table.get("config_file");
    const file = written?.string
      ? tree.read(resolveWritten(written.string, dirname(written.file.path), tree.home))
      : undefined;
    const settings = file && parseRoleFile(file).node;
    const name = textAt(settings, "name") || key;
    declaredFiles.add(file);
    roles.set(name, { name, description: settings?.get("description") ?? table.get("description"), settings });
  }
  const files = config.layerFolders.flatMap((folder) => roleFiles(tree, child(folder, "agents")));
  for (const file of files) {
    if (declaredFiles.has(file)) continue;
    const settings = parseRoleFile(file).node;
    const name = textAt(settings, "name");
    const description = settings?.get("description") ?? roles.get(name)?.description;
    const required = ["name", "developer_instructions", ...(description?.string?.trim() ? [] : ["description"])];
    const fault = roleFault(parseRoleFile(file), required);
    if (fault) passedOver.push({ path: file.path, reason: "invalid", ...fault });
    else roles.set(name, { name, description, settings });
  }
  const unchecked = [...declaredFiles, ...files].flatMap((file) => uncheckedBy(file && parseRoleFile(file).fault));
  return { roles: [...roles.values()].sort((a, b) => compareText(a.name, b.name)), passedOver, unchecked };
}

function sourceOf({ name, description, settings }: Role): Source | [] {
  const words = description?.string?.trim();
  if (!description || !words) return [];
  const fixed = [textAt(settings, "model"), textAt(settings, "model_reasoning_effort")].filter(Boolean);
  const text = `${name}: {\n${words}\n}\n`;
  // The entry travels inside a tool's JSON schema, where line ends and quotes are escaped.
  const escapes = countTokens(JSON.stringify(text).slice(1, -1)) - countTokens(text);
  return listedSource(description.file, {
    kind: "subagent",
    name,
    text,
    wrapperTokens: escapes + (SIZES.roleSettingsNote[fixed.length] ?? 0) + sum(fixed, countTokens),
    descriptionChars: words.length,
    line: description.place.line,
  });
}

const subagentsOf = oncePer((_: AgentContext) => new Map<string, Loaded>());

/** `features.multi_agent` reaches only the older tools, which are those of the models with no notes on subagents. */
export function hasSubagents(config: CodexConfig, model: Model): boolean {
  if (config.get("agents", "enabled")?.boolean === false) return false;
  return model.multiAgent > 0 || config.get("features", "multi_agent")?.boolean !== false;
}

/** The first role of the user's brings the built-in ones into the tool block too. */
export function listSubagents(context: AgentContext, config: CodexConfig, model: Model): Loaded {
  return cached(subagentsOf(context), config.identity, () => {
    const { roles, ...found } = findRoles(context, config);
    const listed = roles.flatMap(sourceOf);
    if (listed.length === 0 || model.defersSubagents || !hasSubagents(config, model)) return found;
    const builtin = sum(Object.entries(BUILTIN_ROLES), ([role, tokens]) =>
      listed.some(({ name }) => name === role) ? 0 : tokens,
    );
    return { ...found, sources: [...listed, builtinSource("built-in subagents", SIZES.rolesFrame + builtin)] };
  });
}
