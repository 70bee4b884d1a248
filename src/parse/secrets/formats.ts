/** A vendor's format for its keys. Both parts are patterns. */
interface Format {
  /** With its article: "a GitHub token". */
  kind: string;
  prefix: string;
  /** The rest, at a length that real keys have. */
  body: string;
}

export const FORMATS: readonly Format[] = [
  { kind: "an Anthropic key", prefix: "sk-ant-", body: "[\\w-]{40,400}" },
  { kind: "an API key", prefix: "sk-(?:proj|svcacct|admin|or-v1)-", body: "[\\w-]{40,400}" },
  { kind: "an API key", prefix: "sk-", body: "[A-Za-z0-9]{32,200}" },
  { kind: "a GitHub token", prefix: "gh[pous]_", body: "[A-Za-z0-9]{36}" },
  { kind: "a GitHub token", prefix: "ghr_", body: "[A-Za-z0-9]{36,76}" },
  { kind: "a GitHub token", prefix: "github_pat_", body: "\\w{82}" },
  { kind: "a GitLab token", prefix: "glpat-", body: "[\\w-]{20,200}" },
  { kind: "a Slack token", prefix: "xox[abprs]-", body: "\\d[\\w-]{20,200}" },
  { kind: "an AWS access key", prefix: "A[KS]IA", body: "[A-Z0-9]{16}" },
  { kind: "a Google API key", prefix: "AIza", body: "[\\w-]{35}" },
  { kind: "a Stripe key", prefix: "[rs]k_live_", body: "[A-Za-z0-9]{24,200}" },
  { kind: "an access token", prefix: "(?:npm|hf)_", body: "[A-Za-z0-9]{34,40}" },
  { kind: "a Telegram bot token", prefix: "\\d{8,10}:AA", body: "[\\w-]{33}" },
];

/** Its group is the key itself. */
export const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,20}([A-Za-z0-9+/=]{40}[A-Za-z0-9+/=\s\\]{0,8000})/dg;

export const ANY_PREFIX = FORMATS.map(({ prefix }) => prefix).join("|");

/** One cheap look, which spares nearly every text all other patterns. */
export const HINT = new RegExp(
  `${ANY_PREFIX}|://[^\\s/]{0,300}[:@]|bearer |key|secret|token|pass|pwd|authorization|[_-]pat\\b|密钥|密码`,
  "i",
);
