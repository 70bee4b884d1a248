import { child } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { TEMPLATES } from "./data.ts";
import type { Profile } from "./profiles.ts";

const NAMES = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "MEMORY.md"];

const DROPPED: Readonly<Record<string, string>> = {
  "TOOLS.md": "Move what still matters to AGENTS.md.",
  "HEARTBEAT.md": 'Run "openclaw doctor --fix" to move the checklist to where heartbeats now read it.',
};

/** Whether a file holds more than headings, fences and empty bullets. */
export function hasSubstance(text: string): boolean {
  return text.split("\n").some((line) => !/^(?:#+(?:\s.*)?|```\w*|[-*+](?:\s*\[[ xX]?\])?)?$/.test(line.trim()));
}

/** The files at the top of the workspace that one might expect OpenClaw to send, and that it never opens. */
export function unreadFiles({ tree }: AgentContext, { workspace, config: { release } }: Profile): PassedOver[] {
  const names = tree.list(workspace).flatMap(({ name, kind }) => (kind === "folder" ? [] : [name]));
  return names.flatMap((name): PassedOver[] => {
    const path = child(workspace, name);
    if (name === "CLAUDE.md") return [{ path, reason: "wrong-place", because: "OpenClaw reads no file of that name" }];
    if (Object.hasOwn(DROPPED, name) && !release.readsToolsAndHeartbeat) {
      const text = tree.read(path)?.text.trimEnd() ?? "";
      const isEdited = hasSubstance(text) && text.length !== TEMPLATES[release.recorded][name]?.chars;
      const remedy = isEdited ? { text: DROPPED[name] as string } : undefined;
      return [{ path, reason: "wrong-place", because: "OpenClaw has not read it since 2026.8.1", remedy }];
    }
    const proper = NAMES.find((each) => each !== name && each.toLowerCase() === name.toLowerCase());
    if (!proper) return [];
    if (names.includes(proper)) {
      const remedy = { text: `Merge it into ${proper}.` };
      return [
        { path, reason: "shadowed", because: `${proper} is read in its place`, by: child(workspace, proper), remedy },
      ];
    }
    if (name === "memory.md" && release.readsLowercaseMemory) return [];
    return [
      {
        path,
        reason: "wrong-place",
        because: `OpenClaw looks for ${proper}`,
        remedy: { text: `Rename it to ${proper}.` },
      },
    ];
  });
}
