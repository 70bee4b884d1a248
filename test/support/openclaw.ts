/** An OpenClaw config beside a small workspace. `defaults` goes under `agents.defaults`, from line 6 on. */
export function openclawHome(defaults: object = {}, files: Record<string, string> = {}, rest: object = {}) {
  const base = { workspace: "~/.openclaw/workspace", model: "anthropic/claude-sonnet-4-6" };
  return {
    "openclaw.json": { agents: { defaults: { ...base, ...defaults } }, ...rest },
    ...Object.fromEntries(
      ["AGENTS", "SOUL", "IDENTITY", "USER"].map((name) => [`workspace/${name}.md`, `${name} in brief.\n`]),
    ),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`workspace/${name}`, text])),
  };
}
