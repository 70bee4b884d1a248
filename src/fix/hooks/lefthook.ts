import { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { parseYaml } from "../../parse/yaml.ts";
import {
  COMMAND,
  firstExisting,
  type HookManager,
  indented,
  notYaml,
  runsCommand,
  stepsWith,
  withLines,
} from "./manager.ts";

const FILES = ["yml", "yaml", "json", "jsonc", "toml"].flatMap((ending) =>
  ["lefthook", ".lefthook", ".config/lefthook"].map((name) => `${name}.${ending}`),
);

const AS_JOB = `- name: agent-budget\n  run: ${COMMAND}\n`;
const AS_COMMAND = `agent-budget:\n  run: ${COMMAND}\n`;
const COMMANDS = `commands:\n${indented(AS_COMMAND, "  ")}`;
const OUR_SETTINGS = ["jobs/name=agent-budget", `jobs/run=${COMMAND}`, `commands/agent-budget/run=${COMMAND}`].map(
  (setting) => `/pre-commit/${setting}`,
);

const isYaml = ({ path }: TextFile): boolean => /\.ya?ml$/.test(path);

/** The file's text with these lines first in the block under a key. */
function withFirst({ file, place }: ConfigNode, lines: string): string {
  const offset = file.offsetOf(place.line + 1);
  const indentAt = (start: number): string => /^( *)[^ \r\n#]/m.exec(file.text.slice(start))?.[1] ?? "";
  const [own, next] = [indentAt(file.offsetOf(place.line)), indentAt(offset)];
  // A list may stand at the depth of its key.
  const isInside = next.length > own.length || (lines === AS_JOB && next === own);
  return withLines(file.text, offset, indented(lines, isInside ? next : `${own}  `));
}

function textWithHook({ text }: TextFile, hook: ConfigNode | undefined): string {
  if (!hook) return withLines(text, text.length, `pre-commit:\n${indented(COMMANDS, "  ")}`);
  const [jobs, commands] = [hook.get("jobs"), hook.get("commands")];
  if (jobs) return withFirst(jobs, AS_JOB);
  return commands ? withFirst(commands, AS_COMMAND) : withFirst(hook, COMMANDS);
}

/** Each value that is set, with its keys. Positions in lists are left out, since ours moves the other jobs down. */
function settingsOf(node: ConfigNode | undefined): string[] {
  if (!node || node.type === "null") return [];
  if (node.type === "array") return node.items.flatMap(settingsOf);
  if (node.type !== "object") return [`=${node.value}`];
  return node.entries.flatMap(([key, value]) => settingsOf(value).map((setting) => `/${key}${setting}`));
}

export const lefthook: HookManager = {
  fileIn: (tree) => firstExisting(tree, FILES),
  hasHook: (file) =>
    runsCommand(isYaml(file) ? settingsOf(parseYaml(file).node?.get("pre-commit")).join("\n") : file.text),
  withHook(file) {
    if (!isYaml(file)) return { refusal: "init edits only the YAML form of lefthook's config" };
    const { node, fault } = parseYaml(file);
    if (fault) return notYaml(fault);
    const hook = node?.get("pre-commit");
    if (hook?.get("<<")) return { refusal: 'its pre-commit section takes settings from elsewhere with "<<"' };
    const text = textWithHook(file, hook);
    const after = settingsOf(parseYaml(new TextFile(file.path, text)).node);
    const others = after.filter((setting) => !OUR_SETTINGS.includes(setting));
    const isOnlyAdded = others.length < after.length && others.join("\n") === settingsOf(node).join("\n");
    return isOnlyAdded ? { text } : { refusal: "its pre-commit section is not a plain block that ours can join" };
  },
  byHand: `Add a command to its pre-commit section that runs:\n${COMMAND}`,
  nextSteps: (tree) => stepsWith(tree, "lefthook install"),
};
