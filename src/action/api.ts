import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { json } from "node:stream/consumers";

/** For all of a run's requests together. */
const TIME_LIMIT_MS = 30_000;

export class Refusal extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`GitHub answered ${status}`);
    this.status = status;
  }
}

/** GitHub's API. The token goes to its origin and no other. */
export class Api {
  readonly #url: string;
  readonly #token: string;
  readonly #signal: AbortSignal;

  constructor(url: string, token: string, signal = AbortSignal.timeout(TIME_LIMIT_MS)) {
    this.#url = url;
    this.#token = token;
    this.#signal = signal;
  }

  /** `target` is a path in the API, or a whole address. No redirect is followed. Loading `fetch` would take as long as a small run. */
  async #send(method: string, target: string, body?: object): Promise<IncomingMessage> {
    const url = new URL(target.startsWith("/") ? this.#url + target : target);
    if (url.origin !== new URL(this.#url).origin) throw new Error(`${url.origin} is not GitHub's API`);
    const headers = {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${this.#token}`,
      "content-type": "application/json",
      "user-agent": "agent-budget",
    };
    const request = (url.protocol === "http:" ? http : https).request(url, { method, headers, signal: this.#signal });
    // A later failure ends the response's stream too, and is reported from there.
    request.on("error", () => {});
    const [response] = (await once(request.end(body && JSON.stringify(body)), "response").catch((error) => {
      throw this.#signal.aborted ? this.#signal.reason : error;
    })) as [IncomingMessage];
    const { statusCode = 0 } = response;
    if (statusCode >= 200 && statusCode < 300) return response;
    response.destroy();
    throw new Refusal(statusCode);
  }

  async request<Answer>(method: string, target: string, body?: object): Promise<Answer> {
    return (await json(await this.#send(method, target, body))) as Answer;
  }

  async *items<Item>(path: string): AsyncGenerator<Item> {
    let next: string | undefined = `${path}?per_page=100`;
    while (next) {
      const response: IncomingMessage = await this.#send("GET", next);
      yield* (await json(response)) as Item[];
      next = String(response.headers.link).match(/<([^>]+)>;\s*rel="next"/)?.[1];
    }
  }
}
