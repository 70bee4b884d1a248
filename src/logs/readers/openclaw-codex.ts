import { groupBy } from "../../base/collections.ts";
import type { Log, LoggedRequest, Use } from "../log.ts";
import type { Reply } from "./openclaw-transcript.ts";

const keyOf = ({ kind, name, tool }: Use): string => `${kind} ${name} ${tool}`;

/**
 * A turn that Codex ran is in two logs: each request in a rollout, and one reply in the transcript. The rollout has
 * the true counts, and the transcript knows the session and what started the turn.
 */
export function withRollouts(
  { replies, uses, profile }: { replies: readonly Reply[]; uses: readonly Use[]; profile: string | undefined },
  rollouts: Log,
): Log {
  const turns = groupBy(replies, ({ codex }) => codex?.thread);
  const adopt = (request: LoggedRequest): LoggedRequest => {
    const own = turns.get(request.thread);
    const turn = (own?.find(({ codex }) => Number(codex?.ended) >= (request.time ?? 0)) ?? own?.at(-1))?.request;
    const kind = request.kind === "main" ? (turn?.kind ?? "main") : request.kind;
    // Codex's own prompt is in it, so it is no sample of OpenClaw's.
    return { ...request, profile, session: turn?.session ?? request.session, kind, isOpening: undefined };
  };
  const threads = new Set<unknown>(rollouts.requests.map(({ thread }) => thread));
  const known = new Set(uses.map(keyOf));
  return {
    requests: [
      ...replies.filter(({ codex }) => !threads.has(codex?.thread)).map(({ request }) => request),
      ...rollouts.requests.map(adopt),
    ],
    uses: [...uses, ...rollouts.uses.flatMap((use) => (known.has(keyOf(use)) ? [] : { ...use, profile }))],
    skipped: rollouts.skipped,
  };
}
