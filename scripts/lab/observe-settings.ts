import type { Thinking } from "../../src/prompt/settings.ts";
import type { SentSettings } from "./case.ts";
import { type Request, sentIn } from "./inside/request.ts";

interface Block {
  cache_control?: { ttl?: string };
}

/** The fields in which Anthropic's, OpenAI's and Google's APIs take these settings. */
interface Body extends Block {
  model?: string;
  thinking?: { type: string; budget_tokens?: number };
  output_config?: { effort?: string };
  reasoning?: { effort?: string };
  generationConfig?: { thinkingConfig?: { thinkingLevel?: string; thinkingBudget?: number } };
  tools?: Block[];
  system?: string | Block[];
  messages?: { content: string | Block[]; output_config?: Body["output_config"] }[];
}

function thinkingIn({ thinking, output_config, reasoning, generationConfig, messages }: Body): Thinking {
  const { thinkingLevel, thinkingBudget } = generationConfig?.thinkingConfig ?? {};
  // A message may change the effort from there on.
  const config = messages?.findLast((message) => message.output_config)?.output_config ?? output_config;
  if (thinking?.type === "adaptive") return { mode: "adaptive", effort: config?.effort };
  if (thinkingBudget === -1) return { mode: "adaptive" };
  const budgetTokens = thinking?.budget_tokens ?? thinkingBudget;
  if (budgetTokens) return { mode: "budget", budgetTokens };
  const effort = reasoning?.effort ?? thinkingLevel?.toLowerCase();
  return effort && effort !== "none" ? { mode: "effort", effort } : { mode: "off" };
}

const blocksOf = (content: string | Block[] = []): Block[] => (typeof content === "string" ? [] : content);

function cacheIn(body: Body, countTokens: (text: string) => number): SentSettings["cache"] {
  const { tools = [], messages = [] } = body;
  const system = blocksOf(body.system);
  const blocks = [...tools, ...system, ...messages.flatMap(({ content }) => blocksOf(content)), body];
  const mark = blocks.find(({ cache_control }) => cache_control)?.cache_control;
  if (!mark) return undefined;
  const breakpoints = [...tools, ...system].flatMap(({ cache_control }, index) => {
    if (!cache_control) return [];
    const sent = sentIn({
      tools: tools.slice(0, index + 1),
      system: system.slice(0, Math.max(0, index + 1 - tools.length)),
    });
    return countTokens(sent.tools) + countTokens(sent.prose);
  });
  return { lifetimeSeconds: mark.ttl === "1h" ? 3600 : 300, breakpoints };
}

/** The model, the thinking and the cache breakpoints that a request asks for. */
export function observeSettings(request: Request, countTokens: (text: string) => number): SentSettings {
  const body: Body = request.body;
  const model = body.model ?? /models\/([^:]+):/.exec(request.url)?.[1] ?? "";
  return { model, thinking: thinkingIn(body), cache: cacheIn(body, countTokens) };
}
