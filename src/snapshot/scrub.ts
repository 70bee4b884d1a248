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

/** The secrets that a server was given, longest first. */
function secretsOf(launch: Launch, env: Environment): string[] {
  const given = Object.entries(env).flatMap(([name, value]) => (value && looksSecret(name) ? value : []));
  given.push(...opaqueValues(launch));
  maskLaunch(launch, (secret) => {
    // A server may repeat only the part after "Bearer " or "user:".
    given.push(secret, secret.replace(/^\w+ |^[^:]*:/, ""));
    return secret;
  });
  return unique(given.flatMap((secret) => [secret, encodeURIComponent(Buffer.from(secret).toString())]))
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

function hiding(secrets: readonly (string | RegExp)[]): (text: string) => string {
  return (text) => redactCertain(secrets.reduce<string>((rest, secret) => rest.replaceAll(secret, HIDDEN), text));
}

/** Removes the secrets that a server was given, and anything else shaped like a credential, from its errors. */
export function logScrubber(launch: Launch, env: Environment): (text: string) => string {
  return hiding(secretsOf(launch, env));
}

/** Short, and with enough vowels to be spoken. */
const isPlainWord = (secret: string): boolean =>
  /^[A-Za-z][a-z]{0,11}$/.test(secret) && secret.replace(/[^aeiouy]/gi, "").length >= secret.length / 4;

/** Matches a word in `user:word@host`, or after a label such as `password=`. */
const asCredential = (word: string): RegExp =>
  new RegExp(
    `(?<=:)${word}(?=@)|(?<=(?:pass(?:word)?|pwd|secret|token|key)["']?(?: ?[:=]| is) ?["']?)${word}\\b`,
    "gi",
  );

/**
 * The same for a tool list, which must not depend on the machine. A password such as "postgres" is also a word that
 * descriptions use, so it is hidden only where it is written as a credential.
 */
export function listScrubber(launch: Launch, env: Environment): (text: string) => string {
  return hiding(secretsOf(launch, env).map((secret) => (isPlainWord(secret) ? asCredential(secret) : secret)));
}
