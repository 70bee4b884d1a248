// What the name of a key, variable, header or flag says about its value.

const SECRET_WORD =
  /(?:^|_)(?:\w*(?:token|secret|password|passwd|apikey)|key|pass|passphrase|pat|auth|authorization|bearer|jwt|credentials?|cookie|session|sig|signature|dsn)(?:_|$)/;
/** `AUTH_MODE` and `TOKEN_FILE` are settings about a secret, and may change a server's tools. */
const SETTING_WORD = /_(?:mode|type|method|enabled|disabled|limit|scopes?|url|file|path|dir|sock|desktop|class)$/;
const SECRET_ENDING =
  /(?:keys?|secrets|passwords|pass|pwd|_pw|_pin|salt|creds|webhook(?:_url)?|(?:api|auth|access)_tokens)$/;
const CREDENTIAL_ENDING =
  /(?:token|secrets?|passw(?:or)?ds?|passphrase|_pass|_pwd|credentials?|(?:api|access|secret|private)_?keys?|密钥|密码)$/;

function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^\w密钥码]/g, "_")
    .toLowerCase();
}

/** Lock files depend on this test, since a server's fingerprint leaves out the values of these names. */
export function looksSecret(name: string): boolean {
  const words = wordsOf(name);
  return SECRET_WORD.test(words) && !SETTING_WORD.test(words);
}

/** A name that means little else than a credential, unlike `key` or `session`. */
export function namesCredential(name: string): boolean {
  return CREDENTIAL_ENDING.test(wordsOf(name));
}

/** The widest test, for what is to be hidden. */
export function mayNameSecret(name: string): boolean {
  return looksSecret(name) || namesCredential(name) || SECRET_ENDING.test(wordsOf(name));
}

/** `--api-key`, whose value is the next argument. */
export function isFlag(word: string): boolean {
  return /^--?(?!no-)\w[\w-]*$/.test(word);
}
