import { cached } from "../base/collections.ts";

/** A model's id, as an agent, a log or a user spells it, taken apart. All is in lower case. */
export interface ModelId {
  /** What stands before the name: ["openrouter", "anthropic"], or Bedrock's ["us", "anthropic"]. */
  route: string[];
  /** With hyphens for dots, and without what a provider appends to every release of a model. */
  release: string;
  /** The release without its date or stage. */
  name: string;
}

/** Claude Code's wide window, OpenRouter's ways of routing, and Vertex's pointer to the current release. */
const OPTIONS = /\[1m\]$|:(?:nitro|floor|online|thinking|exacto|beta)$|@default$/;
/** "openai/", LangChain's "openai:", and Bedrock's "us.anthropic.". */
const ROUTE = /^(?:.*\/)?(?:[\w-]+:(?=[a-z]+\d|[a-z]+[-.]))?(?:(?:[a-z-]+\.)?(?:anthropic|openai)\.)?/;
/** Bedrock's and Vertex's own numbering. Without a colon it is a part of other makers' names: "deepseek-v3". */
const REVISION = /-v?\d:\d$|(?<=^claude-.*)-v\d(?=@|$)/;
const STAGE = /[-@](?:\d{8}|\d{4}-\d\d-\d\d|00\d|latest|preview(?:-\d\d-\d\d(?:\d\d)?)?)$/;

/** Servers that run a model on the user's own machine, also within a name that the user chose: "my-ollama". */
const LOCAL =
  /ollama|lm[-_ ]?studio|vllm|sglang|llama[-_]?(?:cpp|file|server|swap)|koboldcpp|gpt4all|localai|\b(?:local|localhost|o?mlx|oss|jan|tgi|exo|lemonade|inferrs)\b/;

/** Each prompt asks about its model many times, and a run has few models. */
const parsedIds = new Map<string, ModelId>();
const MOST_REMEMBERED = 1000;

export function parseModelId(model: string): ModelId {
  if (parsedIds.size > MOST_REMEMBERED) parsedIds.clear();
  return cached(parsedIds, model, () => parse(model));
}

function parse(model: string): ModelId {
  const id = model.trim().toLowerCase().replace(OPTIONS, "");
  const prefix = ROUTE.exec(id)?.[0] ?? "";
  const release = id.slice(prefix.length).replace(REVISION, "").replaceAll(".", "-");
  const route = prefix.replace("llama.cpp", "llamacpp").split(/[/:.]/).filter(Boolean);
  return { route, release, name: release.replace(STAGE, "") };
}

export function isLocal({ route }: ModelId): boolean {
  return route.some((provider) => LOCAL.test(provider));
}
