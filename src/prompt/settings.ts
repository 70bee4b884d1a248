import type { Place } from "../files/text-file.ts";
import type { Unit } from "./budget.ts";
import type { Price } from "./price.ts";
import type { Source } from "./prompt.ts";
import type { Remedy } from "./remedy.ts";
import type { Schedule } from "./schedule.ts";

/** An effective value, after all layers. */
export interface Setting<Value> {
  value: Value;
  /** As the user writes it: "model_reasoning_effort". */
  name: string;
  origin: "file" | "environment" | "flag" | "default";
  /** Where it is written, or for another origin where it would go. */
  at?: Place;
  /** How to reach a safe value. Absent where the user has no choice. */
  remedy?: Remedy;
}

export interface Thinking {
  /** "adaptive" means that no effort was chosen; with one chosen it is "effort", whatever goes on the wire. */
  mode: "off" | "adaptive" | "effort" | "budget";
  /** The level that is sent, also under "adaptive". */
  effort?: string;
  /** Set where `effort` is the model's highest level, under a name that is a middling one elsewhere. */
  isTop?: boolean;
  budgetTokens?: number;
  /** A sentence on anything else that this level switches on. */
  sideEffect?: string;
}

export interface Caching {
  /** With "breakpoints", a cache entry ends only at a source so marked. */
  mode: "breakpoints" | "automatic" | "off";
  /** Absent where the provider promises none. */
  lifetimeSeconds?: number;
  /** The lifetime is a minimum, so a later request may still find the entry. */
  mayOutlast?: boolean;
}

/** The settings that price a request. */
export type Billing = Pick<Settings, "model" | "price" | "caching">;

export interface Heartbeat {
  everySeconds: number;
  /** The part of each day in which it beats, where that is not all of it. */
  activeSeconds?: number;
  /** Each beat leaves out the instruction files. */
  isLight: boolean;
  /** What a beat sends when it is light. */
  lightSources: readonly Source[];
  /** Each beat leaves out the conversation. */
  isIsolated: boolean;
  /** Set where beats run on a model of their own. */
  own?: Billing;
  /** Set where beats are skipped for now: "once an owner is set". */
  condition?: string;
  /** How to make beats light, isolated and this far apart; 0 turns them off. */
  thinOut(everySeconds: number): Remedy;
}

/** A recurring task that starts a turn of the model. */
export interface Job {
  id: string;
  name: string;
  at?: Place;
  schedule: Schedule;
  /** The first request of each run. */
  sources: readonly Source[];
  /** The same for jobs whose requests start alike, and so share a cache entry. */
  prefix: string;
  /** Each run is a new session. */
  isIsolated: boolean;
  /** In place of the prompt's own. */
  own?: Billing;
  /** How to make runs this far apart; 0 turns them off. */
  slowDown(everySeconds: number): Remedy;
}

export interface Compaction {
  isOn: boolean;
  /** The size of the context at which it starts, where that is known. */
  triggerTokens?: number;
  /** A sentence on why it is off or comes so early, where the setting's name does not tell. */
  cause?: string;
  /** The ways to make it start at `withRoom` tokens or later, best first. One that cannot may settle for `least`. */
  postpone?(trigger: { least: number; withRoom: number }): Remedy[];
}

/** A cap on what one tool result, memory read or start-up note can add. */
export interface OutputCap {
  /** A noun phrase: "shell output". */
  of: string;
  unit: Unit;
  /** Infinity when the cap is off. */
  limit: number;
  defaultLimit: number;
  /** Another limit, which holds whatever this one is. */
  ceiling?: number;
}

/** The longer side, in pixels, to which images are scaled down. */
export interface ImageSize {
  pixels: number;
  defaultPixels: number;
}

/** An agent's settings in neutral terms. One is absent where the agent lacks it or we cannot know it. */
export interface Settings {
  model?: Setting<string>;
  /** Set where the user names the model's provider apart from its id. */
  provider?: Setting<string>;
  /** The context window in tokens, as the agent takes it. */
  window?: Setting<number>;
  /** Set where the user wrote their own prices for the model. */
  price?: Setting<Price>;
  thinking?: Setting<Thinking>;
  caching?: Setting<Caching>;
  /** Absent when heartbeats are off. Its remedy has beats just keep a long cache warm, where they can. */
  heartbeat?: Setting<Heartbeat>;
  jobs?: readonly Job[];
  compaction?: Setting<Compaction>;
  /** The model that writes summaries; null for the main one. */
  compactionModel?: Setting<string | null>;
  /** Whether old tool results are pruned. */
  pruning?: Setting<boolean>;
  imageSize?: Setting<ImageSize>;
  /** The first is the one that holds for a shell command's output. */
  outputCaps?: readonly Setting<OutputCap>[];
  /** Set where a setting turns deferred tool loading off: the tokens that this adds to each request. */
  eagerTools?: Setting<number>;
}
