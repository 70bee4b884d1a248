import { DAY_SECONDS } from "../../prompt/schedule.ts";

const UNIT_SECONDS: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, h: 3600, d: DAY_SECONDS };
const DURATION = /(\d+(?:\.\d+)?)(ms|[smhd]|$)/gy;

/** "30m", "1h30m", or a bare number of minutes. */
export function secondsOf(written: string): number | undefined {
  const text = written.trim().toLowerCase();
  let [seconds, read] = [0, 0];
  for (const [part, amount, unit] of text.matchAll(DURATION)) {
    seconds += Number(amount) * (UNIT_SECONDS[unit || "m"] ?? 0);
    read += part.length;
  }
  return read === text.length ? seconds : undefined;
}
