import { redact } from "../parse/secrets.ts";
import type { Launch } from "../prompt/server.ts";

const SECRET_WORD =
  /(?:^|_)(?:\w*(?:token|secret|password|passwd|apikey)|key|pass|passphrase|pat|auth|authorization|bearer|jwt|credentials?|cookie|session|sig|signature|dsn)(?:_|$)/;
/** `AUTH_MODE` and `TOKEN_FILE` are settings about a secret, and may change the tools. */
const SETTING_WORD = /_(?:mode|type|method|enabled|disabled|limit|scopes?|url|file|path|dir|sock|desktop|class)$/;

export function looksSecret(name: string): boolean {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toLowerCase();
  return SECRET_WORD.test(words) && !SETTING_WORD.test(words);
}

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
  return redact(masked + text.slice(done));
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
    const isSecret = /^--?(?!no-)\w[\w-]*$/.test(flag) && looksSecret(flag) && !arg.startsWith("--");
    return isSecret ? mask(arg) : maskText(arg, mask);
  });
  return { ...launch, command: maskText(launch.command, mask), args, env: maskTable(launch.env, mask) };
}
