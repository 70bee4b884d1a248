import type * as Croner from "croner";
import { lazyLibrary } from "../base/built.ts";
import { cached, sum } from "../base/collections.ts";

export const DAY_SECONDS = 86_400;
const MONTH_DAYS = 30;
const DAY_MS = 1000 * DAY_SECONDS;

/** Days are counted in one fixed year, so that no figure depends on today's date. */
const YEAR_START = Date.UTC(2026, 0, 1);
const YEAR_DAYS = 365;

const croner = lazyLibrary<typeof Croner>("croner");

/** A month of 30 days: how many runs come each number of seconds after the one before. */
export type Schedule = ReadonlyMap<number, number>;

function scheduleOf(gaps: readonly (readonly [seconds: number, runs: number])[]): Schedule {
  const schedule = new Map<number, number>();
  for (const [seconds, runs] of gaps) if (runs > 0) schedule.set(seconds, (schedule.get(seconds) ?? 0) + runs);
  return schedule;
}

export function runsPerMonth(schedule: Schedule): number {
  return sum([...schedule.values()], (runs) => runs);
}

/** Runs at a fixed interval, in the part of each day that is active. */
export function intervalSchedule(seconds: number, activeSeconds = DAY_SECONDS): Schedule {
  const runs = (activeSeconds / seconds) * MONTH_DAYS;
  const mornings = activeSeconds < DAY_SECONDS ? Math.min(runs, MONTH_DAYS) : 0;
  return scheduleOf([
    [seconds, runs - mornings],
    [DAY_SECONDS - activeSeconds + seconds, mornings],
  ]);
}

function secondsOfDay({ hour, minute, second }: Croner.CronPattern): number[] {
  const chosen = (field: readonly number[]): number[] => field.flatMap((isOn, value) => (isOn ? [value] : []));
  const [minutes, seconds] = [chosen(minute), chosen(second)];
  return chosen(hour).flatMap((h) => minutes.flatMap((m) => seconds.map((s) => 3600 * h + 60 * m + s)));
}

/** The days, of the first `period` in the year, on which an expression runs. */
function daysOf(expression: string, period: number): number[] {
  const cron = new (croner().Cron)(expression, { utcOffset: 0 });
  const dayFrom = (day: number): number => {
    const next = cron.nextRun(new Date(YEAR_START + day * DAY_MS - 1000));
    return next ? Math.floor((next.getTime() - YEAR_START) / DAY_MS) : period;
  };
  const days: number[] = [];
  for (let day = dayFrom(0); day < period; day = dayFrom(day + 1)) days.push(day);
  return days;
}

function countRuns(expression: string): Schedule {
  const pattern = new (croner().CronPattern)(expression);
  // A year has no whole number of weeks.
  const isWeekly = pattern.starDOM && pattern.month.every(Boolean) && !/[#l]/i.test(expression);
  const period = isWeekly ? 7 : YEAR_DAYS;
  const [times, days] = [secondsOfDay(pattern), daysOf(expression, period)];
  const share = MONTH_DAYS / period;
  const span = (times.at(-1) ?? 0) - (times[0] ?? 0);
  const dayBefore = (index: number): number => days[index - 1] ?? (days.at(-1) ?? 0) - period;
  return scheduleOf([
    ...times.slice(1).map((time, index) => [time - (times[index] ?? 0), days.length * share] as const),
    ...days.map((day, index) => [(day - dayBefore(index)) * DAY_SECONDS - span, share] as const),
  ]);
}

const counted = new Map<string, Schedule>();

/** The runs of a cron expression, with or without a field for seconds. Undefined where it is not valid. */
export function cronSchedule(expression: string): Schedule | undefined {
  try {
    return cached(counted, expression, () => countRuns(expression.trim()));
  } catch {
    return undefined;
  }
}
