import { isFlag, looksSecret } from "../parse/secrets/names.ts";
import { redactCertain } from "../parse/secrets.ts";
import type { Launch } from "../prompt/server.ts";

// The fingerprints in users' lock files are hashes of what this leaves, so masking more or less makes entries stale.

/** Gives what is to stand in a secret's place. */
export type Mask = (secret: string) => string;

const URL_USER = /(?<=:\/\/)[^\s/]+(?=@)/g;
const NAMED_VALUE = /(?<![\w-])([\w-]+)(?:=|: ?(?:Bearer |Basic )?(?!\/\/))(?=([^\s&;|"']+))/g;

/** Masks a URL's user and password, and the value in `token=…` or `Authorization: …`. */
function maskText(written: string, mask: Mask): string {
  const text = written.replace(URL_USER, (user) => mask(user));
  let [masked, done] = ["", 0];
  for (const { 0: lead, 1: name = "", 2: value = "", index } of text.matchAll(NAMED_VALUE)) {
    if (index < done || !looksSecret(name)) continue;
    masked += text.slice(done, index) + lead + mask(value);
    done = index + lead.length + value.length;
  }
  return redactCertain(masked + text.slice(done));
}

function maskTable(table: Readonly<Record<string, string>>, mask: Mask): Record<string, string> {
  return Object.fromEntries(
    Object.entries(table).map(([name, value]) => [name, looksSecret(name) ? mask(value) : maskText(value, mask)]),
  );
}

/** The launch with every secret-looking value masked. */
export function maskLaunch(launch: Launch, mask: Mask): Launch {
  if (launch.type !== "stdio") {
    return { ...launch, url: maskText(launch.url, mask), headers: maskTable(launch.headers, mask) };
  }
  const args = launch.args.map((arg, index) => {
    const flag = launch.args[index - 1] ?? "";
    const isSecret = isFlag(flag) && looksSecret(flag) && !arg.startsWith("--");
    return isSecret ? mask(arg) : maskText(arg, mask);
  });
  return { ...launch, command: maskText(launch.command, mask), args, env: maskTable(launch.env, mask) };
}
