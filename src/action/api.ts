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

  /** `target` is a path in the API, or a whole address. */
  async #send(method: string, target: string, body?: object): Promise<Response> {
    const url = new URL(target.startsWith("/") ? this.#url + target : target);
    if (url.origin !== new URL(this.#url).origin) throw new Error(`${url.origin} is not GitHub's API`);
    const response = await fetch(url, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${this.#token}`,
        "content-type": "application/json",
        "user-agent": "agent-budget",
      },
      body: body && JSON.stringify(body),
      redirect: "error",
      signal: this.#signal,
    });
    if (response.ok) return response;
    await response.body?.cancel();
    throw new Refusal(response.status);
  }

  async request<Answer>(method: string, target: string, body?: object): Promise<Answer> {
    return (await (await this.#send(method, target, body)).json()) as Answer;
  }

  async *items<Item>(path: string): AsyncGenerator<Item> {
    let next: string | undefined = `${path}?per_page=100`;
    while (next) {
      const response: Response = await this.#send("GET", next);
      yield* (await response.json()) as Item[];
      next = response.headers.get("link")?.match(/<([^>]+)>;\s*rel="next"/)?.[1];
    }
  }
}
