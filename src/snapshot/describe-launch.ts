import { maskLaunch } from "../manifests/credentials.ts";
import type { Launch } from "../prompt/server.ts";
import { HIDDEN, opaqueValues } from "./scrub.ts";

/** A variable's name is no secret, and tells the user which of theirs the server will get. */
const VARIABLE = /^(?:Bearer )?(?:\$[A-Z_]+|\$?\{(?:env:|input:)?[\w-]+\})$/;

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

/** What would be run or contacted, as written in the config but without its secrets. */
export function describeLaunch(written: Launch): string {
  const launch = maskLaunch(written, (secret) => (VARIABLE.test(secret) ? secret : HIDDEN));
  return opaqueValues(launch).reduce((text, value) => text.replaceAll(value, HIDDEN), spell(launch));
}
