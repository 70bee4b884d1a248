import { cached, oncePer } from "../../../base/collections.ts";
import { globMatcher } from "../../../files/glob.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { AgentName } from "../../../prompt/prompt.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { nearestMarked } from "../../shared/folders.ts";
import { mainCheckout } from "./worktree.ts";

export interface InstructionsInput {
  agent: AgentName;
  cwd: string;
  /** `~/.claude`, unless it was moved. */
  configDir: string;
  /** All valid layers merged, with `claudeMdExcludes` concatenated. */
  settings: ConfigNode | undefined;
  userSettings: ConfigNode | undefined;
  /** `~/.claude.json`. */
  state: ConfigNode | undefined;
  env: (name: string) => string | undefined;
}

/** What decides which instruction files one start of Claude Code loads. */
export interface Startup extends InstructionsInput, Pick<AgentContext, "tree" | "isOwn"> {
  /** The git root, else the working directory. */
  project: string;
  /** Set where the project is a git worktree. */
  mainCheckout: string | undefined;
  /** When AGENTS.md is read. */
  agentsMd: "fallback" | "always" | "never";
  /** The user's approval of imports from outside the working directory. Their own state decides where we see it. */
  approval: "given" | "missing" | "assumed";
  isExcluded: (path: string) => boolean;
  /** Makes a value once for all start folders. The key must hold all that the value depends on. */
  share: <Value>(key: readonly unknown[], make: () => Value) => Value;
}

const sharedValues = oncePer((_: AgentContext) => new Map<string, unknown>());

export const isOn = (value: string | undefined): boolean => /^(?:1|true|yes|on)$/i.test(value?.trim() ?? "");

function agentsMdMode(userSettings: ConfigNode | undefined): Startup["agentsMd"] {
  const chosen = userSettings?.get("pluginConfigs", "agents-md@builtin", "options", "instructionFiles")?.string;
  if (chosen === "claude-md-and-agents-md") return "always";
  return chosen === "claude-md" ? "never" : "fallback";
}

export function startupOf(context: AgentContext, input: InstructionsInput): Startup {
  const { tree, isOwn } = context;
  const share = <Value>(key: readonly unknown[], make: () => Value): Value =>
    cached(sharedValues(context), key.join("\0"), make) as Value;
  const project = nearestMarked(tree, input.cwd) ?? input.cwd;
  const excludes = input.settings?.get("claudeMdExcludes")?.strings ?? [];
  const isApproved = input.state?.get("projects", project, "hasClaudeMdExternalIncludesApproved")?.boolean;
  return {
    tree,
    isOwn,
    project,
    mainCheckout: mainCheckout(tree, project),
    agentsMd: agentsMdMode(input.userSettings),
    approval: !tree.seesOutside ? "assumed" : isApproved ? "given" : "missing",
    isExcluded: share(["excludes", ...excludes], () => globMatcher(excludes)),
    share,
    ...input,
  };
}
