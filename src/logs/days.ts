import type { Occasion } from "./log.ts";

/** Every time zone is a whole number of these from UTC, so none of them lies across a midnight. */
const QUARTER_HOUR_MS = 900_000;
export const DAY_MS = 86_400_000;

/** Local days, as "2026-12-29". Both ends are included. */
export interface Period {
  since?: string;
  until?: string;
}

export type Calendar = (time: number) => string;

/** Gives the local day of a time, and remembers it. */
export function localCalendar(): Calendar {
  const days = new Map<number, string>();
  return (time) => {
    const quarter = Math.floor(time / QUARTER_HOUR_MS);
    let day = days.get(quarter);
    if (day === undefined) {
      day = new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
      days.set(quarter, day);
    }
    return day;
  };
}

/** Days since 1970. */
export function dayNumber(day: string): number {
  return Date.parse(day) / DAY_MS;
}

/** What has no time is only in a period without ends. */
export function periodTest({ since, until }: Period, dayOf: Calendar): (occasion: Occasion) => boolean {
  if (since === undefined && until === undefined) return () => true;
  return ({ time }) => {
    if (time === undefined) return false;
    const day = dayOf(time);
    return day >= (since ?? day) && day <= (until ?? day);
  };
}
