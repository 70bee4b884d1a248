import { isUtf8 } from "node:buffer";
import { TextFile } from "../files/text-file.ts";
import type { ConfigNode } from "../parse/node.ts";
import { parseYaml } from "../parse/yaml.ts";

/** The project has no public home yet, so users put in the owner of their copy. */
export const OWNER = "OWNER";

export const WORKFLOW_FILE = ".github/workflows/agent-budget.yml";
export const WORKFLOW = `name: agent-budget
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  agent-budget:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ${OWNER}/agent-budget@main
`;

export const HOOKS_FILE = ".pre-commit-config.yaml";
export const HOOK = `- repo: https://github.com/${OWNER}/agent-budget
  rev: main
  hooks:
    - id: agent-budget
`;

const repositoriesIn = (node: ConfigNode | undefined): ConfigNode[] => node?.get("repos")?.items ?? [];

export function hasHook(file: TextFile): boolean {
  return repositoriesIn(parseYaml(file).node)
    .flatMap((repository) => repository.get("hooks")?.items ?? [])
    .some((hook) => hook.get("id")?.string === "agent-budget");
}

/** The hooks file with ours added at its end, or else a clause that says why it cannot be added. */
export function withHook(file = new TextFile(HOOKS_FILE, "")): { text: string } | { refusal: string } {
  if (!isUtf8(file.bytes)) return { refusal: "it is not valid UTF-8" };
  const { node, fault } = parseYaml(file);
  if (fault) return { refusal: fault.isOurLimit ? fault.message : `line ${fault.at.line} is not valid YAML` };
  const indent = /^( *)- +repo:/m.exec(file.text)?.[1] ?? "  ";
  const added = [
    /(?:^|\n)$/.test(file.text) ? "" : "\n",
    node?.get("repos") ? "" : "repos:\n",
    HOOK.replace(/^(?=.)/gm, indent),
  ];
  const text = file.text + added.join("").replaceAll("\n", file.text.includes("\r\n") ? "\r\n" : "\n");
  const isAdded =
    repositoriesIn(parseYaml(new TextFile(HOOKS_FILE, text)).node).length === repositoriesIn(node).length + 1;
  return isAdded ? { text } : { refusal: "it does not end with a list of repos that ours can follow" };
}
