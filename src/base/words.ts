// Written without Intl, whose first use costs more than a small run's whole analysis.

/** 32768 as "32,768". */
export function number(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 file", "2 files". */
export function count(value: number, singular: string, plural = `${singular}s`): string {
  return `${number(value)} ${value === 1 ? singular : plural}`;
}

/** Never rounds to 0% or 100% unless that is exact. */
export function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  if (share > 0 && share < 1) return "under 1%";
  return `${share > 99 && share < 100 ? 99 : Math.round(share)}%`;
}

/** "a, b and c", or "a, b and 7 more" past `most` items. */
export function list(items: readonly string[], most = Number.POSITIVE_INFINITY, conjunction = "and"): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${number(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** A user's text in quotes, shortened to fit a message. */
export function quote(text: string, most = 48): string {
  const points = [...text.slice(0, 2 * most + 1)];
  return `"${points.length > most ? `${points.slice(0, most - 1).join("")}…` : text}"`;
}

/** A path as one word of a shell command. */
export function shellWord(text: string): string {
  const word = text.startsWith("-") ? `./${text}` : text;
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function duration(seconds: number): string {
  if (seconds > 0 && seconds % 3600 === 0) return count(seconds / 3600, "hour");
  return seconds % 60 === 0 ? count(seconds / 60, "minute") : count(seconds, "second");
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "$248", "$3.20", "$0.0042": cents, or two digits where that says more. */
export function dollars(value: number): string {
  if (value === 0) return "$0";
  if (value >= 100) return `$${number(value)}`;
  return `$${value.toFixed(value > 0 && value < 0.1 && value !== Number(value.toFixed(2)) ? Math.min(6, 1 - Math.floor(Math.log10(value))) : 2)}`;
}

/** The label that every figure in dollars carries. */
export function priceBasis(model: string, date: string | null | undefined): string {
  return `an estimate for ${model} at ${date ? `prices of ${date}` : "your own prices"}`;
}

/** As `percent`, for a table's narrow column. */
export function briefPercent(part: number, whole: number): string {
  return percent(part, whole).replace("under ", "<");
}
