import { unique } from "../base/collections.ts";
import { looksSecret, maskLaunch } from "../manifests/credentials.ts";
import { redact } from "../parse/secrets.ts";
import type { Environment, Launch } from "../prompt/server.ts";

export const HIDDEN = "[hidden]";
/** Shorter values, such as "true", would match ordinary words. */
const SHORTEST_SECRET = 6;

/** Long random runs in a URL, header or variable: a secret under a name that does not say so, or in a path. */
export function opaqueValues(launch: Launch): string[] {
  const values = launch.type === "stdio" ? Object.values(launch.env) : [launch.url, ...Object.values(launch.headers)];
  return values
    .flatMap((value) => value.match(/[\w+-]{20,}/g) ?? [])
    .filter((run) => (run.match(/\d[a-z]/gi)?.length ?? 0) >= 3);
}

/** Removes the secrets that a server was given, and anything else shaped like a credential, from its text. */
export function scrubberFor(launch: Launch, env: Environment): (text: string) => string {
  const given = Object.entries(env).flatMap(([name, value]) => (value && looksSecret(name) ? value : []));
  given.push(...opaqueValues(launch));
  maskLaunch(launch, (secret) => {
    // A server may repeat only the part after "Bearer " or "user:".
    given.push(secret, secret.replace(/^\w+ |^[^:]*:/, ""));
    return secret;
  });
  const secrets = unique(given.flatMap((secret) => [secret, encodeURIComponent(Buffer.from(secret).toString())]))
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return (text) => redact(secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text));
}

/** Scrubs every string in a JSON value, keys too. */
export function scrubAll(value: unknown, scrub: (text: string) => string): unknown {
  if (typeof value === "string") return scrub(value);
  if (Array.isArray(value)) return value.map((item) => scrubAll(item, scrub));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [scrub(key), scrubAll(item, scrub)]));
}
