import { readdirSync, readFileSync } from "node:fs";

let source: string | undefined;

function readSource() {
  const paths = ["src", "rules"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => `${folder}/${name}`),
  );
  return paths
    .filter((path) => path.endsWith(".ts"))
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
}

/**
 * Words of a message that a test expects to be absent, or branches on. Such a test would go on passing after the
 * message was reworded, so this throws once the words are no longer in the source.
 */
export function currentWording(words: string) {
  source ??= readSource();
  if (!source.includes(words)) throw new Error(`No message says "${words}" any more. Give the test the new wording.`);
  return words;
}
