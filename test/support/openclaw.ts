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

/** A config whose main model has an entry of its own under `models.providers`. It has no heartbeat unless given one. */
export function openclawModel(model: string, entry: object, defaults: object = { heartbeat: { every: "0m" } }) {
  const [provider = "", id] = model.split("/");
  return openclawHome(
    { model, ...defaults },
    {},
    { models: { providers: { [provider]: { models: [{ id, ...entry, name: id }] } } } },
  );
}

export const rates = (input: number) => ({ input, output: 5 * input, cacheRead: input / 10, cacheWrite: input });

/** An isolated job that runs every minute. */
export function job(fields: object = {}, payload: object = {}) {
  return {
    id: "inbox",
    name: "Inbox",
    schedule: { kind: "cron", expr: "* * * * *" },
    sessionTarget: "isolated",
    payload: { kind: "agentTurn", message: "Sort the new mail.", ...payload },
    ...fields,
  };
}

/** Jobs on Opus, with no heartbeat. The first one's schedule is on line 7. */
export function openclawJobs(jobs: object[], defaults: object = {}, rest: object = {}) {
  const settings = { model: "anthropic/claude-opus-4-6", heartbeat: { every: "0m" }, ...defaults };
  return { ...openclawHome(settings, { "MEMORY.md": "Notes.\n" }, rest), "cron/jobs.json": { version: 1, jobs } };
}
