/** The comments that belong to one entry of a baseline. */
export interface Notes {
  /** The entry's JSON. */
  entry: string;
  above: string[];
  beside: string[];
}

export interface Comments {
  /** Those before the list of findings. */
  head: string[];
  entries: Notes[];
  /** Those after the last entry. */
  tail: string[];
}

const TOKEN = /"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[[{}\n]/g;

/** Finds a baseline's comments without parsing it, since it is often written anew to end a merge conflict. */
export function commentsIn(text: string): Comments {
  const comments: Comments = { head: [], entries: [], tail: [] };
  let isInList = false;
  let entryStart: number | undefined;
  let endedOnThisLine: Notes | undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("/")) {
      const closed = token.startsWith("/*") && !token.slice(2).endsWith("*/") ? `${token} */` : token;
      (endedOnThisLine?.beside ?? (isInList ? comments.tail : comments.head)).push(closed.replaceAll("\r\n", "\n"));
    } else if (token === "[") {
      isInList = true;
    } else if (token === "}" && entryStart !== undefined) {
      endedOnThisLine = { entry: text.slice(entryStart, index + 1), above: comments.tail.splice(0), beside: [] };
      comments.entries.push(endedOnThisLine);
      entryStart = undefined;
    } else {
      endedOnThisLine = undefined;
      if (token === "{" && isInList) entryStart = index;
    }
  }
  return comments;
}
