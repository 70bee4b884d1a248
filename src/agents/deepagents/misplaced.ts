import { child } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { misplacedFiles } from "../shared/misplaced-files.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import type { Locations } from "./config.ts";

/** Files in a .deepagents folder that have the name or the place that another agent would want. */
export function misplaced(context: AgentContext, { root }: Locations): PassedOver[] {
  const { tree } = context;
  if (!root) return [];
  const folder = child(root, ".deepagents");
  const at = (paths: readonly string[], because: string, text: string): PassedOver[] =>
    paths.map((path) => ({ path, reason: "wrong-place", because, remedy: { text }, isMeantForThisAgent: true }));
  const memory = tree.read(child(folder, "AGENTS.md"))?.text;
  const otherMemory = tree
    .list(folder)
    .filter(({ name }) => name !== "AGENTS.md" && /^(?:agents?|claude)\.md$/i.test(name))
    .flatMap(({ name }) => tree.read(child(folder, name)) ?? [])
    .filter(({ text }) => text.trim() !== "" && text !== memory);
  const otherSkills = ["skill", "agent/skills"].flatMap((name) =>
    root === tree.home ? [] : findSkillFiles(tree, child(folder, name), { maxDepth: 1, entersSkills: false }),
  );
  return [
    ...at(
      otherMemory.map(({ path }) => path),
      "the memory file in .deepagents is AGENTS.md",
      "Move its text to .deepagents/AGENTS.md.",
    ),
    ...at(otherSkills, "a project's skills are in .deepagents/skills", "Move its folder to .deepagents/skills."),
    ...misplacedFiles(context, folder, [
      {
        names: ["mcp.json", "settings.json"],
        keys: ["mcpServers"],
        because: "the CLI reads servers from .mcp.json, with a dot in front",
        remedy: "Move the servers to .deepagents/.mcp.json.",
      },
    ]),
  ];
}
