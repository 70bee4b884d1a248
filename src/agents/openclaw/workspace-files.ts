import type { FileTree } from "../../files/file-tree.ts";
import { child, isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Mode, PassedOver } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { MARKERS, MAX_FILE_BYTES, type Release, TEMPLATES } from "./data.ts";
import { type Profile, settingAt } from "./profiles.ts";

/** Text of OpenClaw's own that takes a file's place. */
export interface StandIn {
  kind: "template" | "missing" | "unreadable";
  chars: number;
  /** With its heading. */
  tokens: number;
}

/** A place in the loading order. */
export type Slot = { name: string } & (
  | { file: TextFile; standIn?: undefined }
  | { file?: undefined; standIn: StandIn }
);

export const SETUP_FILE = "BOOTSTRAP.md";
const PROFILE_FILES = ["SOUL.md", "IDENTITY.md", "USER.md"];

export function headingTokens(path: string): number {
  return countTokens(`## ${path}\n`) + 1;
}

/** In loading order. */
function namesFor({ readsToolsAndHeartbeat }: Release, mode: Mode): string[] {
  const isMain = mode !== "subagent" && mode !== "cron";
  if (readsToolsAndHeartbeat) {
    const core = ["AGENTS.md", "SOUL.md", "TOOLS.md", "IDENTITY.md", "USER.md"];
    return isMain ? [...core, "HEARTBEAT.md", SETUP_FILE, "MEMORY.md"] : core;
  }
  return ["AGENTS.md", ...(mode === "subagent" ? [] : PROFILE_FILES), ...(isMain ? [SETUP_FILE, "MEMORY.md"] : [])];
}

/** By the exact name, also on a disk that ignores case. */
function has(tree: FileTree, folder: string, name: string): boolean {
  return tree.list(folder).some((entry) => entry.name === name);
}

/** We know a template only by its length. */
function isEdited(tree: FileTree, { workspace, config }: Profile, name: string): boolean {
  const file = tree.read(child(workspace, name));
  return file !== undefined && file.text.trimEnd().length !== TEMPLATES[config.release.recorded][name]?.chars;
}

/** Whether someone has made the workspace their own. */
function isSetUp(tree: FileTree, profile: Profile): boolean {
  const { workspace } = profile;
  return (
    PROFILE_FILES.some((name) => isEdited(tree, profile, name)) ||
    ["memory", "MEMORY.md"].some((name) => has(tree, workspace, name)) ||
    findSkillFiles(tree, child(workspace, "skills"), { maxDepth: 1, entersSkills: false }).length > 0
  );
}

function markerSlot(name: string, path: string, kind: keyof typeof MARKERS): Slot {
  const { chars, tokens } = MARKERS[kind];
  const named = kind === "missing" ? path : "";
  return {
    name,
    standIn: { kind, chars: chars + named.length, tokens: tokens + countTokens(named) + headingTokens(path) },
  };
}

function absentSlot(tree: FileTree, profile: Profile, name: string): Slot | undefined {
  const { workspace, config } = profile;
  const template = TEMPLATES[config.release.recorded][name];
  if (!template) return undefined;
  const skipsAll = settingAt(profile, "skipBootstrap")?.boolean;
  const isSpared =
    name === SETUP_FILE
      ? isSetUp(tree, profile) || tree.exists(child(workspace, ".git"))
      : name !== "AGENTS.md" && settingAt(profile, "skipOptionalBootstrapFiles")?.strings?.includes(name);
  if (!skipsAll && !isSpared) return { name, standIn: { kind: "template", ...template } };
  if (name === "USER.md" && !config.release.readsToolsAndHeartbeat) return undefined;
  const marker = markerSlot(name, child(workspace, name), "missing");
  if (name !== SETUP_FILE || !config.release.endsSetup) return marker;
  // This marker is charged, and then left out.
  return skipsAll && marker.standIn ? { name, standIn: { ...marker.standIn, tokens: 0 } } : undefined;
}

/** Why OpenClaw will not send a file that is there. */
function refusalOf(tree: FileTree, profile: Profile, name: string): Omit<PassedOver, "path"> | undefined {
  const { workspace, config } = profile;
  const path = child(workspace, name);
  const staysInside = isWithin(tree.realPath(path) ?? "", tree.realPath(workspace) ?? workspace);
  if (tree.isLink(path) && !(config.release.followsLinks && staysInside)) {
    const because = config.release.followsLinks ? "it links out of the workspace" : "it is a symbolic link";
    return {
      reason: "wrong-place",
      isMeantForThisAgent: true,
      because,
      remedy: { text: "Replace the link with the file itself." },
    };
  }
  if (
    name === SETUP_FILE &&
    config.release.endsSetup &&
    !settingAt(profile, "skipBootstrap")?.boolean &&
    isSetUp(tree, profile)
  ) {
    const remedy = isEdited(tree, profile, name)
      ? { text: "Move anything that you want to keep to AGENTS.md." }
      : undefined;
    const because = "the workspace is already set up, so OpenClaw deletes it";
    return { reason: "wrong-place", because, ...(remedy ? { remedy } : { isNormal: true }), isMeantForThisAgent: true };
  }
  return undefined;
}

/** The files that OpenClaw tries to send, in order, and those that it refuses. */
export function workspaceSlots(
  { tree, mode }: AgentContext,
  profile: Profile,
): { slots: Slot[]; refused: PassedOver[]; oversized: TextFile[] } {
  const { workspace, config } = profile;
  const refused: PassedOver[] = [];
  const oversized: TextFile[] = [];
  const slotOf = (name: string): Slot | undefined => {
    const path = child(workspace, name);
    if (!has(tree, workspace, name)) {
      const triesLowercase = name === "MEMORY.md" && config.release.readsLowercaseMemory;
      return triesLowercase ? slotOf("memory.md") : absentSlot(tree, profile, name);
    }
    const refusal = refusalOf(tree, profile, name);
    const file = refusal ? undefined : tree.read(path);
    if (file && file.bytes.length <= MAX_FILE_BYTES) return { name, file };
    if (file) oversized.push(file);
    if (refusal) refused.push({ path, ...refusal });
    if ((refusal && name === SETUP_FILE) || name.toLowerCase() === "memory.md") return undefined;
    return markerSlot(name, path, config.release.followsLinks ? "missing" : "unreadable");
  };
  return { slots: namesFor(config.release, mode).flatMap((name) => slotOf(name) ?? []), refused, oversized };
}
