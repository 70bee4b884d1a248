import { groupBy, unique } from "../base/collections.ts";
import { loadConfig } from "../config/load.ts";
import { Policy } from "../config/policy.ts";
import { withKeySet } from "../edits/config-edit.ts";
import type { SetKey } from "../edits/edit.ts";
import { type ModelOptions, modelAgents } from "../engine/model.ts";
import type { Project } from "../engine/project.ts";
import { MemoryStore } from "../files/memory-store.ts";
import { TextFile } from "../files/text-file.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** New texts by absolute path. */
export type Edits = ReadonlyMap<string, string>;

/** The project as it would be after some edits, which are made in memory. */
export function withEdits(project: Project, edits: Edits): Project {
  const { tree, config } = project;
  const edited = tree.over(
    new MemoryStore(
      [...edits].map(([path, text]) => [tree.realPath(path) ?? path, text]),
      tree.store,
    ),
  );
  // The limits of the user's own agents are in our config.
  const ownPath = config.customAgents?.file.path ?? "";
  const ownText = edits.get(ownPath);
  return {
    ...project,
    tree: edited,
    config: ownText === undefined ? config : loadConfig(edited, new TextFile(ownPath, ownText)),
  };
}

/** Undefined where a config cannot be edited, as when it does not parse. */
export function editsFor({ tree }: Project, changes: readonly SetKey[]): Edits | undefined {
  const edits = new Map<string, string>();
  try {
    for (const change of changes)
      edits.set(change.path, withKeySet(edits.get(change.path) ?? tree.read(change.path)?.text ?? "", change));
    return edits;
  } catch {
    return undefined;
  }
}

/** Runs the model again for each of these prompts, and gives the new ones in the same order. */
export function remodel(project: Project, options: ModelOptions, prompts: readonly Prompt[]): Prompt[] {
  const policy = new Policy(project.tree, project.config);
  const fresh = [...groupBy(prompts, ({ agent }) => agent.id)].flatMap(([id, group]) => {
    const agent = options.agents?.find((written) => written.split("@")[0] === id) ?? id;
    const folders = unique(group.map(({ cwd }) => cwd));
    return modelAgents(project, policy, { ...options, agents: [agent] }, { folders, everywhere: false }).prompts;
  });
  const keyOf = ({ agent, cwd, profile }: Prompt): string => `${agent.id}\0${cwd}\0${profile}`;
  const byKey = new Map(fresh.map((prompt) => [keyOf(prompt), prompt]));
  return prompts.map((prompt) => byKey.get(keyOf(prompt)) ?? prompt);
}
