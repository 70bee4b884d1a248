import { child } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { TEMPLATES } from "./data.ts";
import { findProfiles, type Profile } from "./profiles.ts";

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
    if (name === "CLAUDE.md")
      return [{ path, reason: "wrong-place", because: "OpenClaw reads no file of that name", isNormal: true }];
    if (Object.hasOwn(DROPPED, name) && !release.readsToolsAndHeartbeat) {
      const text = tree.read(path)?.text.trimEnd() ?? "";
      const isEdited = hasSubstance(text) && text.length !== TEMPLATES[release.recorded][name]?.chars;
      const verdict = isEdited ? { remedy: { text: DROPPED[name] as string } } : { isNormal: true as const };
      return [{ path, reason: "wrong-place", because: "OpenClaw has not read it since 2026.8.1", ...verdict }];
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

/** Workspace files in the folders that hold an agent's state, where people put them by mistake. */
export function strayFiles(
  context: AgentContext,
  { config, entry, id, workspace, resolvePath }: Profile,
): PassedOver[] {
  const { tree } = context;
  if (!config.root) return [];
  const written = entry?.get("agentDir")?.string;
  const own = child(config.stateDir, `agents/${id}`);
  // At a repository's root, AGENTS.md is for the coding agents that work on it.
  const state = config.stateDir === tree.root ? NAMES.filter((name) => name !== "AGENTS.md") : NAMES;
  const places: [folder: string, names: string[]][] = [
    [written ? resolvePath(written) : child(own, "agent"), NAMES],
    [own, NAMES],
    [config.stateDir, state],
  ];
  const workspaces = [workspace, ...findProfiles(context).map((profile) => profile.workspace)];
  const isRead = (folder: string): boolean => workspaces.some((each) => tree.realPath(each) === tree.realPath(folder));
  return places
    .filter(([folder], index) => !isRead(folder) && places.findIndex(([other]) => other === folder) === index)
    .flatMap(([folder, names]) =>
      names.flatMap((name): PassedOver[] => {
        const [file, proper] = [tree.read(child(folder, name)), child(workspace, name)];
        if (!file) return [];
        const sent = tree.read(proper);
        const text = `${sent ? "Merge it into" : "Move it to"} ${tree.show(proper)}.`;
        const isLost = hasSubstance(file.text) && sent?.text !== file.text;
        const because = `OpenClaw reads ${name} only in the agent's workspace`;
        const verdict = isLost ? { remedy: { text }, isMeantForThisAgent: true } : { isNormal: true as const };
        return [{ path: file.path, reason: "wrong-place", because, ...verdict }];
      }),
    );
}
