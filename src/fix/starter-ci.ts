import { TextFile } from "../files/text-file.ts";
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

/** The hooks file with ours added at its end. Undefined where the list of repositories does not end the file. */
export function withHook(text = "repos:\n"): string | undefined {
  const repositories = (yaml: string): number | undefined =>
    parseYaml(new TextFile(HOOKS_FILE, yaml)).node?.get("repos")?.items.length;
  const indent = /^( *)- +repo:/m.exec(text)?.[1] ?? "  ";
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const added = text + (text.endsWith("\n") ? "" : lineEnd) + HOOK.replace(/^(.+)\n/gm, `${indent}$1${lineEnd}`);
  return repositories(added) === (repositories(text) ?? Number.NaN) + 1 ? added : undefined;
}
