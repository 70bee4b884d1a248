import { sum } from "../../base/collections.ts";
import type { LineRange, Span, TextFile } from "../../files/text-file.ts";
import { type Budget, budgetOf } from "../../prompt/budget.ts";
import { hasLine, linesOutside, toRanges, wholeLines } from "../../prompt/lines.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import { allot, type Share } from "./budgets.ts";
import type { Remainder } from "./cut.ts";
import { FILES_HEADER, MAX_FILE_BYTES, NEWEST, NOTICES, type Release } from "./data.ts";
import { type Profile, settingAt } from "./profiles.ts";
import { strayFiles, unreadFiles } from "./unread-files.ts";
import { headingTokens, SETUP_FILE, type StandIn, workspaceSlots } from "./workspace-files.ts";

const STAND_IN_NAMES = {
  template: "template for",
  missing: "note on the missing",
  unreadable: "note on the unreadable",
};

function textOf(file: TextFile, kept: readonly Span[]): string {
  const parts = kept.map(([start, end]) => file.text.slice(start, end)).filter(Boolean);
  return parts.join("\n").replace(/\n{3,}/g, "\n\n");
}

const HEARTBEAT_BLOCK =
  /Default heartbeat prompt:\r?\n`(?:Read HEARTBEAT\.md if it exists|Follow the heartbeat monitor)[^`\r\n]*HEARTBEAT_OK\.`/g;

/** The block goes after any cut is made, so it still counts towards the caps. */
function withoutHeartbeatBlocks(file: TextFile, kept: readonly Span[]): Span[] {
  return kept.flatMap(([start, end]) => {
    const blocks = [...file.text.slice(start, end).matchAll(HEARTBEAT_BLOCK)];
    const starts = [start, ...blocks.map((block) => start + block.index + block[0].length)];
    return starts.map((from, index): Span => [from, start + (blocks[index]?.index ?? end - start)]);
  });
}

function cutSources(
  file: TextFile,
  { kept, digest }: Remainder,
  wanted: number,
  budget: Budget,
  sent: Span[],
): Source[] {
  const inEnds = wholeLines(file, kept);
  const rescued = digest.filter(({ line, isClipped }) => !isClipped && !hasLine(inEnds, line));
  const lines: LineRange[] = linesOutside(file, [...inEnds, ...toRanges(rescued.map(({ line }) => line))]);
  const arrives = sum(kept, ([start, end]) => end - start) + sum(rescued, ({ text }) => text.length);
  const main = fileSource(file, {
    kept: sent,
    text: textOf(file, sent),
    wrapperTokens: headingTokens(file.path) + (digest.length ? NOTICES.digestMarkers : NOTICES.cutMarker),
    cut: { budget, amount: Math.max(1, wanted - arrives), lines },
  });
  if (digest.length === 0) return [main];
  const unaltered = digest.filter(({ line, text }) => text === file.line(line).trim());
  const excerpt = fileSource(file, {
    name: "digest",
    isExcerpt: true,
    kept: unaltered.map(({ line }) => [file.offsetOf(line), file.offsetOf(line + 1)]),
    text: digest.map(({ text }) => text).join("\n"),
  });
  return [main, excerpt];
}

function fileSources(file: TextFile, { wanted, spent, cut }: Share, budget: Budget, release: Release): Source[] {
  const spans: readonly Span[] = cut?.kept ?? [[0, wanted]];
  const kept = release.removesHeartbeatBlock ? withoutHeartbeatBlocks(file, spans) : [...spans];
  if (cut) return cutSources(file, cut, wanted, budget, kept);
  if (spent === 0) return [fileSource(file, { kept: [], cut: { budget, amount: wanted } })];
  return [fileSource(file, { kept, text: textOf(file, kept), wrapperTokens: headingTokens(file.path) })];
}

function oversizedSource(file: TextFile): Source {
  const wanted = file.bytes.length;
  const claims = [{ path: file.path, wanted, spent: 0 }];
  const budget = budgetOf({
    name: "opening a workspace file",
    covers: "file",
    unit: "byte",
    limit: MAX_FILE_BYTES,
    claims,
  });
  return fileSource(file, { kept: [], cut: { budget, amount: wanted } });
}

function standInSources({ kind, tokens }: StandIn, { slot, wanted, spent }: Share): Source[] {
  const sent = Math.round((tokens * spent) / wanted);
  return sent ? [builtinSource(`${STAND_IN_NAMES[kind]} ${slot.name}`, sent)] : [];
}

/** The parts of OpenClaw's own that the files bring with them: those above the files, and those in the user's turn. */
function noticesOf(profile: Profile, shares: readonly Share[]): { early: Source[]; late: Source[] } {
  const { recorded, endsSetup } = profile.config.release;
  const sent = shares.flatMap(({ slot, spent }) => (spent && slot.standIn?.tokens !== 0 ? [slot.name] : []));
  const cuts = shares.filter(({ boundBy }) => boundBy).length;
  const header = FILES_HEADER[recorded];
  const part = (name: string, tokens: number, isSent: boolean): Source[] =>
    isSent ? [builtinSource(name, tokens)] : [];
  const warnsLate = recorded !== NEWEST && settingAt(profile, "bootstrapPromptTruncationWarning")?.string !== "off";
  return {
    early: [
      ...part("setup notice", NOTICES.setup, endsSetup && sent.includes(SETUP_FILE)),
      ...part("truncation notice", NOTICES.cut, cuts > 0 && recorded === NEWEST),
      ...part("workspace files header", header.base + sum(sent, (name) => header.with[name] ?? 0), sent.length > 0),
    ],
    late: part("truncation notice", NOTICES.oldCut + cuts * NOTICES.oldCutPerFile, cuts > 0 && warnsLate),
  };
}

/** `late` is a warning that goes with the user's turn, outside the cached text. */
export function loadInstructions(context: AgentContext, profile: Profile): Loaded & { late?: Source[] } {
  if (!profile.isInView) return {};
  const { slots, refused, oversized } = workspaceSlots(context, profile);
  const injection = settingAt(profile, "contextInjection")?.string;
  if (injection === "never") {
    const because = 'contextInjection is "never"';
    const paths = slots.flatMap(({ file }) => file?.path ?? []);
    return { passedOver: paths.map((path) => ({ path, reason: "disabled", because, isNormal: true })) };
  }
  const { shares, total, perFile } = allot(profile, slots);
  const sources = shares.flatMap((share) => {
    const { slot, boundBy } = share;
    const budget = (boundBy === "file" && perFile.get(slot)) || total;
    return slot.file
      ? fileSources(slot.file, share, budget, profile.config.release)
      : standInSources(slot.standIn, share);
  });
  const { early, late } = noticesOf(profile, shares);
  const isCutGuessed = !profile.config.release.hasKnownShares && shares.some(({ cut }) => cut);
  return {
    sources: [...early, ...sources, ...oversized.map(oversizedSource)],
    late,
    passedOver: [...refused, ...unreadFiles(context, profile), ...strayFiles(context, profile)],
    budgets: [total, ...perFile.values()],
    assumed: [
      ...(slots.some(({ standIn }) => standIn?.kind === "template") ? ["templates for absent files"] : []),
      ...(isCutGuessed ? ["cuts placed as in 2026.5.28"] : []),
      ...(injection === "continuation-skip" ? ["a first turn (later ones omit the files)"] : []),
    ],
  };
}
