import { cached } from "../base/collections.ts";
import type { LoggedRequest } from "./log.ts";

/** Keeps a value for each thread. Most requests follow one of their own thread, and those build no key. */
export function perThread<State>(start: (first: LoggedRequest) => State): (request: LoggedRequest) => State {
  const states = new Map<string, State>();
  let last: LoggedRequest | undefined;
  let state: State;
  return (request) => {
    const { agent, profile, session, thread } = request;
    if (last?.thread !== thread || last.session !== session || last.agent !== agent || last.profile !== profile)
      state = cached(states, `${agent}\0${profile}\0${session}\0${thread}`, () => start(request));
    last = request;
    return state;
  };
}
