import type { ConfigNode } from "../../parse/node.ts";
import { cronSchedule, intervalSchedule, type Schedule } from "../../prompt/schedule.ts";

/** The programs whose name, at the start of a message of one line, makes a job light. From the source. */
const PROGRAMS = "bash bun cargo deno docker gh git go make node npm npx pnpm python python3 ruby sh tsx uv zsh".split(
  " ",
);

/** A job that is enabled and starts a model's turn. Older shapes are read as OpenClaw migrates them. */
export interface JobEntry {
  node: ConfigNode;
  id: string;
  name: string;
  /** In lower case. Absent for the default agent. */
  agent?: string;
  /** Absent where `fault` says why we cannot count its runs. */
  schedule?: Schedule;
  fault?: string;
  /** A "wake" is an event in the main session, which starts a heartbeat. A "named" session keeps its history. */
  session: "wake" | "fresh" | "named";
  message: string;
  model?: ConfigNode;
  /** Undefined where the message decides. */
  isLight?: boolean;
  toolsAllow?: ConfigNode;
}

export function isCommand(message: string): boolean {
  const words = message.trim().split(/[ \t]+/);
  const program = words.find((word) => !/^[A-Z_][A-Z\d_]*=./.test(word)) ?? "";
  const isPath = /^(?:(?:\.\.?|~)?\/|[a-z]:[\\/])./i.test(program);
  const isKnown = PROGRAMS.includes(program.split(/\W/)[0] ?? "") || (program === "cd" && words.length > 1);
  return !message.trim().includes("\n") && (isPath || isKnown);
}

function timingOf(job: ConfigNode): Pick<JobEntry, "schedule" | "fault"> {
  const written = job.get("schedule");
  const expression = (written?.get("expr") ?? written?.get("cron") ?? written)?.string;
  const every = written?.get("everyMs");
  const kind = written?.get("kind")?.string ?? (expression ? "cron" : every ? "every" : undefined);
  if (kind === "at" || (!kind && (written?.get("at") ?? written?.get("atMs")))) return { fault: "with a single run" };
  if (kind === "on-exit" || kind === "stream" || job.get("trigger", "script")) return { fault: "started by events" };
  const seconds = Number(every?.value) / 1000;
  if (kind === "every" && seconds > 0 && seconds < Infinity) return { schedule: intervalSchedule(seconds) };
  const schedule = kind === "cron" && expression ? cronSchedule(expression) : undefined;
  return schedule ? { schedule } : { fault: "with a schedule that is not valid" };
}

function kindOf(payload: ConfigNode): string | undefined {
  const implied = payload.get("message") ? "agentTurn" : payload.get("text") && "systemEvent";
  return (payload.get("kind")?.string ?? implied)?.toLowerCase();
}

/** Undefined for a job that costs no request of its own: a command, a script, the heartbeat, or an event that waits for it. */
export function jobEntry(node: ConfigNode, index: number): JobEntry | undefined {
  if (node.get("enabled")?.boolean === false) return undefined;
  const text = (key: string, from = node): string | undefined => from.get(key)?.string?.trim() || undefined;
  const payload = node.get("payload") ?? node;
  const kind = kindOf(payload);
  const wakes = kind === "systemevent" && text("wakeMode") !== "next-heartbeat";
  if (kind !== undefined && kind !== "agentturn" && !wakes) return undefined;
  const id = text("id") ?? text("jobId") ?? text("name") ?? `job ${index + 1}`;
  return {
    node,
    id,
    name: text("name") ?? id,
    agent: (text("agentId") ?? text("sessionKey")?.match(/^agent:([^:]+):/)?.[1])?.toLowerCase(),
    ...(kind ? timingOf(node) : { fault: "without a payload" }),
    session: wakes ? "wake" : text("sessionTarget")?.startsWith("session:") ? "named" : "fresh",
    message: text(wakes ? "text" : "message", payload) ?? "",
    model: text("model", payload) ? payload.get("model") : undefined,
    isLight: payload.get("lightContext")?.boolean,
    toolsAllow: payload.get("toolsAllow")?.type === "array" ? payload.get("toolsAllow") : undefined,
  };
}
