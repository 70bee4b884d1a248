import { hexDigest } from "../base/hash.ts";
import { type Api, Refusal } from "./api.ts";
import type { Inputs } from "./inputs.ts";

const MOST_CHARACTERS = 65_536;
const JOB_AUTHOR = "github-actions[bot]";

interface Comment {
  id: number;
  body?: string;
  user: { login: string } | null;
}

export interface Draft {
  marker: string;
  /** The text, in at most this many UTF-8 bytes, and so in no more characters. */
  write(maxLength: number): string;
  /** Whether it is worth a new comment. An old one is updated either way. */
  hasNews: boolean;
}

/** Runs that look at different things keep a comment each. */
export function markerFor({ paths, agents, config, base }: Inputs): string {
  const scope = [...paths.filter((path) => path !== "."), ...agents, config, base && "base"].filter(Boolean).join("\n");
  return `<!-- agent-budget${scope && ` ${hexDigest("sha256", Buffer.from(scope)).slice(0, 12)}`} -->`;
}

/** `/user` knows only people. An app's token is named by GraphQL. */
async function authorOf(api: Api): Promise<string> {
  try {
    return (await api.request<{ login: string }>("GET", "/user")).login;
  } catch (error) {
    if (!(error instanceof Refusal) || error.status >= 500) throw error;
  }
  const answer = await api
    .request<{ data?: { viewer?: { login: string } } }>("POST", process.env.GITHUB_GRAPHQL_URL ?? "", {
      query: "{ viewer { login } }",
    })
    .catch(() => undefined);
  return answer?.data?.viewer?.login.replace(/(?:\[bot\])?$/, "[bot]") ?? JOB_AUTHOR;
}

async function ownComment(api: Api, path: string, marker: string): Promise<Comment | undefined> {
  let author: string | undefined;
  for await (const comment of api.items<Comment>(path)) {
    if (!comment.body?.startsWith(marker)) continue;
    author ??= await authorOf(api);
    if (comment.user?.login === author) return comment;
  }
  return undefined;
}

/** Keeps one comment on a pull request up to date. `repository` is "owner/name". */
export async function keepComment(api: Api, repository: string, pull: number, draft: Draft): Promise<void> {
  const issues = `/repos/${repository}/issues`;
  const comments = `${issues}/${pull}/comments`;
  const opening = `${draft.marker}\n`;
  const body = opening + draft.write(MOST_CHARACTERS - opening.length);
  const old = await ownComment(api, comments, draft.marker);
  if (!old && draft.hasNews) await api.request("POST", comments, { body });
  if (old && old.body?.trim() !== body.trim()) await api.request("PATCH", `${issues}/comments/${old.id}`, { body });
}
