import { dollars } from "../../src/base/words.ts";
import type { Severity } from "../../src/findings/finding.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { Remedy } from "../../src/prompt/remedy.ts";
import { DAY_SECONDS } from "../../src/prompt/schedule.ts";
import type { Heartbeat, Setting } from "../../src/prompt/settings.ts";
import { heartbeatRuns, type Unattended } from "../../src/prompt/unattended.ts";

export const SLOWER_SECONDS = [1, 2, 3, 4, 6, 8, 12, 24].map((hours) => hours * 3600);

/** What idle runs may cost in a month before they are worth a finding. */
export const MONTHLY_DOLLARS = 10;

/** Past this, a default that the user inherited is a warning even before it starts to cost. */
const DORMANT_DOLLARS = 100;

export function beatsPerDay({ everySeconds, activeSeconds = DAY_SECONDS }: Heartbeat): number {
  return Math.max(1, Math.round(activeSeconds / everySeconds));
}

/** "at least $133 a month", or "$15.29 to $191 a month once an owner is set". */
export function monthWords({ least, most }: { least: number; most: number }, condition?: string): string {
  const amount =
    dollars(least) === dollars(most) ? `at least ${dollars(least)}` : `${dollars(least)} to ${dollars(most)}`;
  return `${amount} a month${condition ? ` ${condition}` : ""}`;
}

/** An inherited heartbeat is advice, unless its figure says otherwise. One that we only assume stays advice. */
export function severityOf({ origin, at }: Setting<unknown>, { dollars, condition }: Unattended): Severity {
  const isCostly = (dollars?.least ?? 0) > (condition ? DORMANT_DOLLARS : MONTHLY_DOLLARS);
  return origin !== "default" || (at && isCostly) ? "warning" : "info";
}

/** The lifetime of the cache that each beat comes too late for, if that is a fault. */
export function missedLifetime({ settings: { caching } }: Prompt, beat: Heartbeat): number | undefined {
  const { lifetimeSeconds, mayOutlast } = caching?.value ?? {};
  // A light and isolated beat is the cheap kind, and neither a daily one nor one on another model keeps anything warm.
  const isExcused = (beat.isLight && beat.isIsolated) || beat.everySeconds >= DAY_SECONDS || beat.own;
  if (lifetimeSeconds === undefined || isExcused) return undefined;
  const isLate = mayOutlast ? beat.everySeconds > lifetimeSeconds : beat.everySeconds >= lifetimeSeconds;
  return isLate ? lifetimeSeconds : undefined;
}

/** One fix for both the cache and the cost: keep a long cache warm, or else the most small beats that the money buys. */
export function heartbeatRemedy(prompt: Prompt, { remedy, value }: Setting<Heartbeat>, mostDollars: number): Remedy {
  if (remedy) return remedy;
  const slower = SLOWER_SECONDS.filter((seconds) => seconds > value.everySeconds);
  const isAffordable = (everySeconds: number): boolean =>
    (heartbeatRuns(prompt, { ...value, everySeconds, isLight: true, isIsolated: true }).dollars?.least ?? 0) <=
    mostDollars;
  return value.thinOut([value.everySeconds, ...slower].find(isAffordable) ?? 0);
}
