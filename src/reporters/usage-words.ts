import { sum } from "../base/collections.ts";
import { dollars, number } from "../base/words.ts";
import { isWithin } from "../files/paths.ts";
import type { Dollars, UsageResult, UsageTotals } from "../findings/usage-result.ts";

export const promptTokens = ({ input, cacheRead, cacheWrite }: UsageTotals): number => input + cacheRead + cacheWrite;

/** "9,120", "48.2K", "412M". */
export function amount(tokens: number): string {
  if (tokens < 10_000) return number(tokens);
  const [size, letter] = tokens < 999_500 ? [1e3, "K"] : tokens < 999.5e6 ? [1e6, "M"] : [1e9, "B"];
  const scaled = tokens / size;
  return (scaled < 99.95 ? scaled.toFixed(1) : number(scaled)) + letter;
}

/** In cents, so that a column lines up. */
export function money(value: Dollars): string {
  if (value === null) return "no price";
  if (value > 0 && value < 0.005) return "<$0.01";
  return value < 100 ? `$${value.toFixed(2)}` : dollars(value);
}

export function dollarsOf(items: readonly { dollars: Dollars }[]): Dollars {
  return items.some((item) => item.dollars !== null) ? sum(items, (item) => item.dollars ?? 0) : null;
}

export function agentName({ searched }: UsageResult, id: string | null): string {
  return searched.find(({ agent }) => agent === id)?.name ?? id ?? "";
}

export function homePath({ home }: UsageResult, path: string): string {
  return home !== "/" && isWithin(path, home) ? `~${path.slice(home.length)}` : path;
}

/** "2026-12-29 14:05", in local time. */
export function localTime(iso: string): string {
  const date = new Date(iso);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}

/** "6 minutes", "3 hours", "2 days". */
export function roughDuration(seconds: number): string {
  if (seconds < 7200) return `${Math.round(seconds / 60)} minutes`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} hours` : `${Math.round(seconds / 86_400)} days`;
}
