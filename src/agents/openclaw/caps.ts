import { keyName } from "../../parse/node.ts";
import type { ImageSize, OutputCap, Setting } from "../../prompt/settings.ts";
import { setKeyAt } from "../shared/ignored-settings.ts";
import { settingOf } from "../shared/settings.ts";
import { positive } from "./config.ts";
import { CAPS, IMAGE_PIXELS } from "./data.ts";
import { type Profile, settingAt } from "./profiles.ts";
import { resultCap } from "./reads.ts";

/** A number whose remedy is its default. */
function sizeAt<Value>(
  profile: Profile,
  key: string,
  byDefault: number,
  describe: (size: number) => Value,
): Setting<Value> {
  const written = settingAt(profile, ...key.split("."));
  const name = written ? keyName(written.key) : `agents.defaults.${key}`;
  const remedy = written && {
    text: `Set ${name} to ${byDefault}, the default.`,
    edits: [setKeyAt(written, byDefault)],
  };
  return { ...settingOf(name, describe(positive(written) ?? byDefault), written), remedy };
}

export function outputCapsOf(profile: Profile, window: number): Setting<OutputCap>[] {
  const { release } = profile.config;
  const cap = (of: string, key: string, defaultLimit: number, ceiling?: number): Setting<OutputCap> =>
    sizeAt(profile, key, defaultLimit, (limit) => ({ of, unit: "character", limit, defaultLimit, ceiling }));
  const resultLimit = resultCap(release, window);
  const results: Setting<OutputCap> =
    release.hasContextLimits && !release.rejectsRetiredKeys
      ? cap("a tool result", "contextLimits.toolResultMaxChars", resultLimit)
      : settingOf("tool result cap", {
          of: "a tool result",
          unit: "character",
          limit: resultLimit,
          defaultLimit: resultLimit,
        });
  if (!release.hasContextLimits) return [results];
  const total = cap("all start-up notes", "startupContext.maxTotalChars", CAPS.startupNotes);
  const notes = [cap("a start-up note", "startupContext.maxFileChars", CAPS.startupNote, total.value.limit), total];
  return [
    results,
    cap("a memory read", "contextLimits.memoryGetMaxChars", CAPS.memoryRead, resultLimit),
    ...(settingAt(profile, "startupContext", "enabled")?.boolean === false ? [] : notes),
  ];
}

export function imageSizeOf(profile: Profile): Setting<ImageSize> {
  return sizeAt(profile, "imageMaxDimensionPx", IMAGE_PIXELS, (pixels) => ({ pixels, defaultPixels: IMAGE_PIXELS }));
}
