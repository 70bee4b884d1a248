import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import { builtinSource } from "../shared/sources.ts";
import type { CodexConfig } from "./config.ts";
import { SANDBOXES, type Sandbox, SIZES } from "./data.ts";

/** With no mode chosen, any decision on trust opens the workspace for writing. */
function sandboxOf(config: CodexConfig): Sandbox {
  const chosen = Object.entries(SANDBOXES).find(([mode]) => mode === config.get("sandbox_mode")?.string);
  return chosen?.[1] ?? SANDBOXES[config.trust === "unlisted" ? "read-only" : "workspace-write"];
}

/** Most of this text tells the model how to ask for approval, so it is short where the model may not. */
export function permissions(config: CodexConfig, cwd: string): Source[] {
  if (config.get("include_permissions_instructions")?.boolean === false) return [];
  const sandbox = sandboxOf(config);
  const policy = config.get("approval_policy");
  const isSilent = policy ? policy.string === "never" : config.trust === "untrusted";
  const isReviewed = !isSilent && (config.get("approvals_reviewer")?.string ?? "user") !== "user";
  const note = isReviewed ? SIZES.autoReviewNote : isSilent && !policy ? SIZES.untrustedNote : 0;
  const tokens = (isSilent ? sandbox.neverAsks : sandbox.asks) + note + sandbox.pathsInPermissions * countTokens(cwd);
  return [builtinSource("permissions", tokens)];
}

export function environment(config: CodexConfig, cwd: string): Source[] {
  if (config.get("include_environment_context")?.boolean === false) return [];
  const sandbox = sandboxOf(config);
  const tokens = sandbox.environment + sandbox.pathsInEnvironment * countTokens(cwd);
  return [builtinSource("environment block", tokens, { changes: { when: "every day" } })];
}
