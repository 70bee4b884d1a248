import type { Budget, LimitSetting } from "../../prompt/budget.ts";
import { positive, targetOf } from "./config.ts";
import { cutText, type Remainder } from "./cut.ts";
import { LEAST_ROOM } from "./data.ts";
import type { Profile } from "./profiles.ts";
import type { Slot } from "./workspace-files.ts";

/** What one slot gets. */
export interface Share {
  slot: Slot;
  wanted: number;
  spent: number;
  cut?: Remainder;
  /** The cap that took text, if one did. */
  boundBy?: "file" | "total";
  /** The lowest total that takes nothing from it, for a file of the user's. */
  needs: number;
}

export interface Allotment {
  shares: Share[];
  total: Budget;
  /** The cap on each of the user's files. */
  perFile: Map<Slot, Budget>;
}

interface Cap {
  limit: number;
  raisedBy: LimitSetting;
}

function capOf({ config: { root, release }, entry }: Profile, key: string, byDefault: number): Cap {
  const own = release.hasAgentOverrides ? entry?.get(key) : undefined;
  const written = own ?? root?.get("agents", "defaults", key);
  const target = written ? targetOf(written) : root && targetOf(root, "agents", "defaults", key);
  const name = own ? `this agent's ${key}` : `agents.defaults.${key}`;
  return { limit: positive(written) ?? byDefault, raisedBy: { name, target } };
}

function sizeOf({ file, standIn }: Slot): number {
  return file ? file.text.trimEnd().length : standIn.chars;
}

/** First come, first served. */
function share({ config }: Profile, slots: readonly Slot[], fileCap: (slot: Slot) => number, total: number): Share[] {
  let used = 0;
  let isStopped = false;
  return slots.map((slot) => {
    const [wanted, cap, left, before] = [sizeOf(slot), fileCap(slot), total - used, used];
    const isMarker = slot.standIn?.kind === "missing";
    isStopped ||= !isMarker && left < LEAST_ROOM;
    if (isStopped) return { slot, wanted, spent: 0, boundBy: wanted ? "total" : undefined, needs: 0 };
    const cut = isMarker
      ? undefined
      : cutText(config.release, slot.name, slot.file?.text.trimEnd() ?? " ".repeat(wanted), cap, left);
    const spent = cut?.length ?? Math.min(wanted, left);
    used += spent;
    const needs = !slot.file || wanted === 0 ? 0 : before + Math.max(LEAST_ROOM, spent, Math.min(wanted, cap));
    return { slot, wanted, spent, cut, boundBy: cut && (left < cap ? "total" : "file"), needs };
  });
}

const mostNeeded = (shares: readonly Share[]): number => Math.max(0, ...shares.map(({ needs }) => needs));

export function allot(profile: Profile, slots: readonly Slot[]): Allotment {
  const { release } = profile.config;
  const file = capOf(profile, "bootstrapMaxChars", release.fileCap);
  const total = capOf(profile, "bootstrapTotalMaxChars", release.totalCap);
  const fixedCap = ({ name }: Slot): number => (name === "USER.md" && release.userCap) || Number.POSITIVE_INFINITY;
  const fileCap = (slot: Slot): number => Math.min(file.limit, fixedCap(slot));
  const shares = share(profile, slots, fileCap, total.limit);
  const unbounded = share(profile, slots, fileCap, Number.MAX_SAFE_INTEGER);
  const whole = mostNeeded(share(profile, slots, fixedCap, Number.MAX_SAFE_INTEGER));

  const fileSetting = {
    ...file.raisedBy,
    caveat: whole > total.limit ? `Then ${total.raisedBy.name} must be ${whole} or more.` : undefined,
  };
  const perFile = new Map<Slot, Budget>();
  for (const { slot, wanted, spent } of shares) {
    if (!slot.file) continue;
    const [limit, max] = [fileCap(slot), fixedCap(slot)];
    const raisedBy = limit === max ? undefined : { ...fileSetting, max: Number.isFinite(max) ? max : undefined };
    const claims = [{ path: slot.file.path, wanted, spent }];
    const name = limit === max ? slot.name : "each workspace file";
    perFile.set(slot, { name, covers: "file", unit: "character", limit, wanted, claims, raisedBy });
  }
  const isCutTwice = shares.some(
    ({ slot, boundBy, wanted }) => slot.file && boundBy === "total" && wanted > fileCap(slot),
  );
  return {
    shares,
    perFile,
    total: {
      name: "workspace files",
      covers: "files",
      unit: "character",
      limit: total.limit,
      wanted: mostNeeded(unbounded),
      claims: shares.map(({ slot, wanted, spent }) => ({ path: slot.file?.path, wanted, spent })),
      raisedBy: {
        ...total.raisedBy,
        caveat: isCutTwice ? "A file that is over its own limit is still cut to that." : undefined,
      },
    },
  };
}
