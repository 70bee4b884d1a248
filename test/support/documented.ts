import { absolute, type Files, type Options, ROOT, sessionOf } from "./memory.ts";

export const withFields = (fields: string, body = "Body.\n") => `---\n${fields}\n---\n${body}`;

/** What an agent sends, with each source as "path" or "path: when it arrives". */
export function modelOf(agent, files: Files, options: Options = {}) {
  const { tree, env, toolsOf = () => undefined } = sessionOf(files, options).setup;
  const reads = (options.reads ?? []).map(absolute);
  const context = { tree, env, toolsOf, isOwn: (path) => !path.includes("/fixtures"), mode: "interactive", reads };
  const { prompts, problems } = agent.model(context, ROOT);
  const { sources, passedOver } = prompts[0];
  return {
    ...prompts[0],
    isDetected: agent.detect(context),
    arrivals: sources.map(({ path, trigger }) => [tree.show(path), trigger?.when].filter(Boolean).join(": ")),
    faults: [
      ...problems.map(({ at, kind, maxSeverity }) => `${tree.show(at.path)}:${at.line} ${maxSeverity} ${kind}`),
      ...passedOver.filter(({ remedy }) => remedy).map(({ path, remedy }) => `${tree.show(path)} ${remedy.text}`),
    ],
  };
}
