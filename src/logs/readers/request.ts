import type { LoggedRequest, Tokens } from "../log.ts";

/** Every request gets the same fields in the same order, which keeps a million of them small and quick to read. */
export function requestOf(about: Omit<LoggedRequest, keyof Tokens>, tokens: Tokens): LoggedRequest {
  return {
    agent: about.agent,
    time: about.time,
    project: about.project,
    session: about.session,
    thread: about.thread,
    kind: about.kind,
    model: about.model,
    input: tokens.input,
    cacheRead: tokens.cacheRead,
    cacheWrite: tokens.cacheWrite,
    cacheWrite1h: tokens.cacheWrite1h,
    output: tokens.output,
    reasoning: tokens.reasoning,
    isOpening: about.isOpening || undefined,
    isHeadless: about.isHeadless || undefined,
    followsCompaction: about.followsCompaction || undefined,
    hasNewPrefix: about.hasNewPrefix || undefined,
    lifetimeSeconds: about.lifetimeSeconds,
  };
}
