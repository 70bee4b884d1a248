import type { Place, TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { parseYaml } from "../../parse/yaml.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Loaded } from "../shared/loaded.ts";
import { SKILL_LIMITS } from "./data.ts";

export interface Skill {
  file: TextFile;
  name: string;
  description: string;
  /** Of the description. */
  at: Place;
  /** The license, the compatibility note, the allowed tools and the module, where they are given. */
  extras: string[];
}

/** The library turns any YAML value into a string, as JavaScript does. */
function textOf(node: ConfigNode | undefined): string {
  if (node?.type === "array") return node.items.map(textOf).join();
  return String(node?.type === "object" ? {} : (node?.value ?? "")).trim();
}

function extrasOf(node: ConfigNode, name: string): string[] {
  const tools = node.get("allowed-tools");
  const toolNames = tools?.type === "array" ? tools.items.map(textOf) : textOf(tools).split(/\s+/);
  const hasModule = /^(?!\/|\.\.\/).*\.[cm]?[jt]sx?$/.test(textOf(node.get("module")));
  return [
    textOf(node.get("license")),
    textOf(node.get("compatibility")).slice(0, SKILL_LIMITS.compatibility),
    toolNames.filter(Boolean).join(", "),
    hasModule ? `@/skills/${name}` : "",
  ].filter(Boolean);
}

/** A skill, or why the library drops it. */
export function parseSkill(file: TextFile): Skill | Loaded {
  const dropped = (because: string, text: string, more?: Partial<PassedOver>): Loaded => ({
    passedOver: [{ path: file.path, reason: "invalid", because, line: 1, remedy: { text }, ...more }],
  });
  if (file.text.length > SKILL_LIMITS.file) return dropped("it is over 10 MiB", "Move most of it to other files.");
  const start = /^\uFEFF?---\s*\n/.exec(file.text)?.[0].length;
  const length = start === undefined ? -1 : file.text.slice(start).search(/\n---[^\S\n]*\n/);
  if (start === undefined || length === -1) {
    if (start === undefined || !file.text.trimEnd().endsWith("\n---")) {
      return dropped("it has no frontmatter", "Start it with a name and a description between two --- lines.");
    }
    const [text, end] = ["End the file with a newline.", file.text.length];
    const remedy: Remedy = { text, edits: [{ path: file.path, span: [end, end], text: "\n" }], safe: true };
    return dropped("no line end follows the closing ---", text, { line: file.lineCount, remedy });
  }

  // The last line keeps its CR, which YAML accepts only after a plain value.
  const source = file.text.slice(start, start + length);
  const options = { firstLine: file.placeAt(start).line };
  const { node, fault } = parseYaml(file, source, options);
  if (fault && source.endsWith("\r") && parseYaml(file, `${source}\n`, options).node) {
    const because = "the JS library cannot parse a CRLF after this last value";
    const advice = "Save the file with LF line ends, or end the frontmatter with an unquoted value.";
    return dropped(because, advice, { line: fault.at.line, maxSeverity: "warning" });
  }
  if (fault) {
    const advice = 'Correct the YAML. A value that holds ": " needs quotes.';
    const because = `its frontmatter is not valid YAML (${fault.message})`;
    return { ...dropped(because, advice, { line: fault.at.line }), unchecked: uncheckedBy(fault) };
  }
  const [name, description] = [textOf(node.get("name")), textOf(node.get("description"))];
  const missing = name ? "description" : "name";
  if (!name || !description) return dropped(`it has no ${missing}`, `Add a ${missing} to the frontmatter.`);
  return { file, name, description, at: node.nearest("description").place, extras: extrasOf(node, name) };
}
