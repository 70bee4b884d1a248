import { count } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import { COMMIT, DIFF_BYTES, LIMITS, OWN_PATHS, SHELL_OUTPUT_BYTES, SIZES, VERSION } from "./data.ts";

export const FACTS: Facts = {
  versions: `${VERSION} at commit ${COMMIT}, from its source; no request was recorded.`,
  reads:
    `It sends these from each folder, from the git root down to the working directory: ${OWN_PATHS.map((path) => `\`${path}\``).join(", ")}, ` +
    "then the rules of Cursor, Copilot, Windsurf, Plandex and Crush unless `rulesImport` leaves them out. " +
    "Identical files are sent once. Its merged config is sent next, including any secrets. Skills load only when asked for.",
  limits: [
    { what: "One instruction file", value: count(LIMITS.file, "code point"), basis: "source" },
    { what: "All instruction files", value: count(LIMITS.total, "code point"), basis: "source" },
    { what: "The uncommitted diff", value: count(DIFF_BYTES, "byte"), basis: "source" },
    { what: "Shell output", value: count(SHELL_OUTPUT_BYTES, "byte"), basis: "source" },
    { what: "Built-in tools", value: count(SIZES.tools, "token"), basis: "source" },
  ],
  gaps: [
    "It is a community rewrite, and its limits say nothing about Claude Code.",
    "Git status, recent commits and the uncommitted diff are in every request, and are not counted.",
    "It compacts when the input of all requests in a session adds up to the threshold, so long before any one request is that large.",
  ],
};
