import { number } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import { MCP, NEWEST, OLDEST, releaseOf } from "./data.ts";

const [oldest, spring, newest] = [releaseOf(OLDEST), releaseOf("2026.4.15"), releaseOf(NEWEST)];

export const FACTS: Facts = {
  versions: `Recorded from ${NEWEST} and ${OLDEST}. Between them, limits follow the changelog and the packages' source, and sizes come from the nearer recording.`,
  reads:
    "It sends the files at the top of the workspace that `openclaw.json` names: `AGENTS.md`, `SOUL.md`, `IDENTITY.md`, " +
    "`USER.md`, `BOOTSTRAP.md` and `MEMORY.md`, and before 2026.8.1 also `TOOLS.md` and `HEARTBEAT.md`. Truncation removes the " +
    "middle of a file; for AGENTS.md, it keeps a digest of the lines that look like rules. Characters are UTF-16 units. " +
    "Plugins load from `plugins.load.paths`, `extensions/` in the state folder and, once switched on, the workspace's " +
    "`.openclaw/extensions/`. One with an `openclaw.plugin.json` adds the skills that it names. A plugin for Claude Code, " +
    "Codex or Cursor adds its skills and MCP servers.",
  limits: [
    { what: "One workspace file", value: `${number(newest.fileCap)} characters`, basis: "recorded" },
    {
      what: "One workspace file, 2026.4.15 to 2026.5.28",
      value: `${number(spring.fileCap)} characters`,
      basis: "source",
    },
    { what: "USER.md, from 2026.8.1", value: `${number(newest.userCap ?? 0)} characters`, basis: "recorded" },
    {
      what: "Workspace files together",
      value: `${number(newest.totalCap)} characters; ${number(oldest.totalCap)} before 2026.4.15`,
      basis: "recorded",
    },
    {
      what: "The skill listing, built-in skills included",
      value: "18,000 characters; 30,000 before 2026.4.15",
      basis: "recorded",
    },
    {
      what: "An MCP tool's description, with tool search off",
      value: `${number(MCP.descriptionLength)} characters`,
      basis: "recorded",
    },
  ],
  gaps: [
    "We assume that a workspace is on its first run, when OpenClaw creates missing files from templates, so we count those templates.",
    "Without `--user`, a path in the config that belongs to another computer is mapped to the folder of the same name next to the config.",
    '`cacheRetention` affects only Claude. "long" gives an hour through Anthropic, Vertex, Bedrock, OpenRouter and an `anthropic-messages` endpoint. `OPENCLAW_CACHE_RETENTION` counts only for a provider of your own on the host of Anthropic or Vertex. The explicit caches of Gemini, Nova and Qwen are not modelled.',
    "From 2026.8.1, no heartbeat runs with `cron.enabled: false` or `OPENCLAW_SKIP_CRON=1`. A heartbeat that reports to the owner does not run until the config names one. We count it anyway, and say so. Without a config, `--model` assumes the default heartbeat and cache.",
    "Scheduled jobs come from `cron/jobs.json` in the state folder, and in `cost` from `state/openclaw.sqlite`. A job is priced by the first request of each run, with its own model, `lightContext` and `toolsAllow`. An event for the main session is priced as the heartbeat that it wakes. Jobs that run once or on an event are listed as not counted.",
    "A cron expression is averaged over a week, or over 2026 if it names dates. A run can hit the cache left by the same job's last run, or by a job with the same prefix that runs often enough to keep it warm. Conversations can keep a cache warm too, which is not counted.",
    "`openclaw.json` is checked against the shape of OpenClaw's own schema: keys, types, ranges and fixed values. The settings of a plugin or a channel are not checked. An unknown key is an error when `meta.lastTouchedVersion` or your config names a version whose schema we have (2026.3.28, 2026.7.1 or 2026.9.6), and otherwise a warning.",
    "The tools and text that a plugin's code adds are not counted. Plugins that are installed outside those three places are not found.",
    "Files from the `bootstrap-extra-files` hook, most built-in plugins, and the Gateway's chat channels are not modelled.",
  ],
};
