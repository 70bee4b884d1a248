import type { TextFile } from "../../files/text-file.ts";
import { parseYaml } from "../../parse/yaml.ts";
import type { Problem } from "../../prompt/problem.ts";
import { consequence } from "../shared/problems.ts";
import { OPENCLAW } from "./data.ts";

export const YAML_NAMES = ["openclaw.yaml", "openclaw.yml"];

/** These tell a config from a manifest or a compose file of the same name. */
const SECTIONS = ["agents", "channels", "gateway", "models"];
const OTHER_FORMATS = ["apiVersion", "services", "jobs"];

/** A mapping in block style. One in braces is JSON5 with a slip in it. */
export function isYaml(file: TextFile): boolean {
  return (
    /^[\w$]+:[ \t]*(?:#.*)?\r?$/m.test(file.text) &&
    !/^[ \t]*\{/m.test(file.text) &&
    parseYaml(file).node?.type === "object"
  );
}

export function isYamlConfig(file: TextFile): boolean {
  const { node } = parseYaml(file);
  const has = (key: string): boolean => node?.get(key) !== undefined;
  return SECTIONS.some(has) && !OTHER_FORMATS.some(has);
}

/** A file under a YAML name may be what the real config is generated from, so it is no error. */
export function yamlProblem(file: TextFile, isRead: boolean): Problem {
  return {
    kind: "invalid-config",
    agent: OPENCLAW,
    at: file.placeAt(0),
    message: (agents) => [
      `A config in YAML ${consequence(isRead ? "stops" : "discards", agents)}`,
      `It reads only JSON5${isRead ? "" : ", from openclaw.json"}, so none of these settings applies.`,
    ],
    remedy: { text: `Write the same settings as JSON5${isRead ? "" : " in openclaw.json"}.` },
    maxSeverity: isRead ? undefined : "warning",
  };
}
