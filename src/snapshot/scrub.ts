import { unique } from "../base/collections.ts";
import { maskLaunch } from "../manifests/credentials.ts";
import { looksSecret } from "../parse/secrets/names.ts";
import { opaqueRuns } from "../parse/secrets/values.ts";
import { HIDDEN, redactCertain } from "../parse/secrets.ts";
import type { Environment, Launch } from "../prompt/server.ts";

/** Shorter values, such as "true", would match ordinary words. */
const SHORTEST_SECRET = 6;

/** Long random runs in a URL, header or variable. */
export function opaqueValues(launch: Launch): string[] {
  const values = launch.type === "stdio" ? Object.values(launch.env) : [launch.url, ...Object.values(launch.headers)];
  return values.flatMap(opaqueRuns).map(([run]) => run);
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
  return (text) => redactCertain(secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text));
}
