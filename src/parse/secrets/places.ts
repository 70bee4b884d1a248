import { basename } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";

/** In prose a label such as "token:" is mostly followed by a word. In a config it is followed by the token. */
export type Where = "prose" | "config";

const ENV_NAME = /^(?!.*\.(?:mdx?|[cm]?[jt]s|py)$)(?:\.env(?:rc|[._-].*)?|.*\.env|\.dev\.vars|\.flaskenv|\.secrets?)$/i;
const CREDENTIALS_NAME =
  /^(?:[._]netrc|\.pgpass|\.htpasswd|\.git-credentials|id_(?:rsa|dsa|ecdsa|ed25519)|.*\.(?:pem|key))$/;
const CONFIG_NAME = /\.(?:json\w?|toml|ya?ml|ini|cfg|cnf|conf|properties|tfvars|(?:npm|yarn|pypi)rc)$|^credentials$/i;

export function whereOf(path: string): Where {
  return [CONFIG_NAME, ENV_NAME, CREDENTIALS_NAME].some((name) => name.test(basename(path))) ? "config" : "prose";
}

/** A file of variables: by its name, or because it holds nothing else. */
export function isEnvFile({ path, text }: TextFile): boolean {
  if (ENV_NAME.test(basename(path))) return true;
  return (
    !/\.mdx?$/i.test(path) && text.includes("=") && !/^(?!\uFEFF?(?:(?:export )?[A-Z_][A-Z\d_]*=|#)).*\S/m.test(text)
  );
}

/** A file with no keys to tell its secrets from the rest. */
export function holdsOnlyCredentials(path: string): boolean {
  return CREDENTIALS_NAME.test(basename(path));
}

/** YAML counts, since most of it is schemas, workflows and charts, where a secret's name stands for its value. */
export function mayHoldExamples(path: string): boolean {
  return /\b(?:examples?|samples?|templates?|tmpl|dist|defaults?|test|schema)\b|\.ya?ml$/i.test(basename(path));
}
