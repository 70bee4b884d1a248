import { type Files, type Options, ROOT } from "./memory.ts";
import { contextOf } from "./modelled.ts";

export const withFields = (fields: string, body = "Body.\n") => `---\n${fields}\n---\n${body}`;

/** What an agent sends, with each source as "path" or "path: when it arrives". */
export function modelOf(agent, files: Files, options: Options & { profile?: string } = {}) {
  const context = { ...contextOf(files, options), isOwn: (path) => !path.includes("/fixtures") };
  const { tree } = context;
  const { prompts, problems } = agent.model(context, ROOT);
  const prompt = prompts.find(({ profile }) => profile === options.profile) ?? prompts[0];
  const { passedOver } = prompt;
  const sources = prompt.sources.filter(({ path }) => path);
  return {
    ...prompt,
    sources,
    isDetected: agent.detect(context),
    arrivals: sources.map(({ path, trigger }) => [tree.show(path), trigger?.when].filter(Boolean).join(": ")),
    faults: [
      ...problems.map(({ at, kind, maxSeverity }) => `${tree.show(at.path)}:${at.line} ${maxSeverity} ${kind}`),
      ...passedOver.filter(({ remedy }) => remedy).map(({ path, remedy }) => `${tree.show(path)} ${remedy.text}`),
    ],
  };
}
