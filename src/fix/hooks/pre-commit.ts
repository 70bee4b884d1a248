import { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { parseYaml } from "../../parse/yaml.ts";
import { OWNER, REPLACE_OWNER } from "../starter-ci.ts";
import { firstExisting, type HookManager, indented, notYaml, withLines } from "./manager.ts";

export const PRE_COMMIT_FILE = ".pre-commit-config.yaml";

const HOOK = `- repo: https://github.com/${OWNER}/agent-budget
  rev: main
  hooks:
    - id: agent-budget
`;

const repositoriesIn = (node: ConfigNode | undefined): ConfigNode[] => node?.get("repos")?.items ?? [];

export const preCommit: HookManager = {
  fileIn: (tree) => firstExisting(tree, [PRE_COMMIT_FILE]),
  hasHook: (file) =>
    repositoriesIn(parseYaml(file).node)
      .flatMap((repository) => repository.get("hooks")?.items ?? [])
      .some((hook) => hook.get("id")?.string === "agent-budget"),
  withHook(file) {
    const { node, fault } = parseYaml(file);
    if (fault) return notYaml(fault);
    const hook = indented(HOOK, /^( *)- +repo:/m.exec(file.text)?.[1] ?? "  ");
    const text = withLines(file.text, file.text.length, node?.get("repos") ? hook : `repos:\n${hook}`);
    const isAdded =
      repositoriesIn(parseYaml(new TextFile(file.path, text)).node).length === repositoriesIn(node).length + 1;
    return isAdded ? { text } : { refusal: "it does not end with a list of repos that ours can follow" };
  },
  byHand: `Add this to its repos:\n${HOOK.trimEnd()}`,
  nextSteps: () => `${REPLACE_OWNER} Then run "pre-commit autoupdate" and "pre-commit install".`,
};
