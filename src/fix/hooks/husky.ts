import { child } from "../../files/paths.ts";
import { COMMAND, dependsOn, type HookManager, runsCommand, stepsWith } from "./manager.ts";

const LINE = `${COMMAND} || exit`;

/** A whole line that prepares the shell, such as one that puts Node on the PATH. */
const SET_UP = /^(?:#!|(?:\.|source|export|set|nvm) (?:[^"'\\]|"[^"]*"|'[^']*')*$)/;
const SAYS_NOTHING = /^\s*(?:#|$)/;

/** After the set-up and before the first command. Further down, an `exit` or a `cd` could take the check away. */
function placeIn(lines: readonly string[]): number {
  const first = lines.findIndex((line) => !SET_UP.test(line) && !SAYS_NOTHING.test(line));
  return (first < 0 ? lines : lines.slice(0, first)).findLastIndex((line) => SET_UP.test(line)) + 1;
}

export const husky: HookManager = {
  fileIn(tree) {
    // "_" is husky's own folder. Git ignores it, so it stays behind when a project drops husky.
    const hasHooks = tree.list(child(tree.root, ".husky")).some(({ name }) => name !== "_");
    return hasHooks || dependsOn(tree, "husky") ? ".husky/pre-commit" : undefined;
  },
  hasHook: ({ text }) => runsCommand(text),
  withHook({ text }) {
    if (text.startsWith("\uFEFF")) return { refusal: "it starts with a byte order mark, which a shell cannot read" };
    if (/^#!(?!.*\b(?:ba|da|z)?sh\b)/.test(text)) return { refusal: "it is not a shell script" };
    const lines = text.split("\n");
    // Never with a CR, which a shell would take for part of the last word.
    return { text: lines.toSpliced(placeIn(lines), 0, LINE).join("\n") };
  },
  byHand: `Have it run this command:\n${COMMAND}`,
  nextSteps: (tree) => stepsWith(tree, "npx husky"),
};
