import { maskLaunch } from "../manifests/credentials.ts";
import { isReference } from "../parse/secrets/values.ts";
import { HIDDEN, mapStrings, redact } from "../parse/secrets.ts";
import type { Launch } from "../prompt/server.ts";
import { opaqueValues } from "./scrub.ts";

const quoted = (word: string): string => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word));

function spell(launch: Launch): string {
  if (launch.type !== "stdio") {
    const headers = Object.entries(launch.headers).map(([name, value]) => quoted(`${name}: ${value}`));
    return [launch.url, ...headers].join(" ");
  }
  const variables = Object.entries(launch.env).map(([name, value]) => `${name}=${quoted(value)}`);
  const folder = launch.cwd === undefined ? [] : [`cd ${quoted(launch.cwd)} &&`];
  return [...folder, ...variables, ...[launch.command, ...launch.args].map(quoted)].join(" ");
}

/** Variables as `NAME=value`, without their secrets. */
export function describeVariables(env: Readonly<Record<string, string>>): string {
  return describeLaunch({ type: "stdio", command: "", args: [], env }).replace(/ ""$/, "");
}

/** What would be run or contacted, as written in the config but without its secrets. */
export function describeLaunch(written: Launch): string {
  const launch = maskLaunch(written, (secret) => (isReference(secret) ? secret : HIDDEN));
  return opaqueValues(launch).reduce(
    (text, value) => text.replaceAll(value, HIDDEN),
    spell(mapStrings(launch, redact)),
  );
}
