import { basename, child, isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { budgetOf } from "../../prompt/budget.ts";
import type { AgentContext } from "../shared/agent.ts";
import { readAll } from "../shared/file-lists.ts";
import { foldersWith } from "../shared/folders.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { fileSource } from "../shared/sources.ts";
import { arrival } from "../shared/triggers.ts";
import { CUT_NOTICE_TOKENS, MARKDOWN_FILES, MAX_FILE_BYTES, OLD_RULES_FILE, UNCONFIRMED } from "./data.ts";
import { type Home, hidden, nestedHomes, upperHomes } from "./folders.ts";

function capped(context: AgentContext, file: TextFile, { trigger }: Home): Loaded {
  const wanted = Buffer.byteLength(file.text);
  const { read, written } = new TextEncoder().encodeInto(file.text, new Uint8Array(Math.min(wanted, MAX_FILE_BYTES)));
  const budget = budgetOf({
    name: "one instruction file",
    covers: "file",
    unit: "byte",
    limit: MAX_FILE_BYTES,
    claims: [{ path: file.path, wanted, spent: written }],
    unconfirmed: UNCONFIRMED,
  });
  const cut = written < wanted && { cut: { budget, amount: wanted - written }, wrapperTokens: CUT_NOTICE_TOKENS };
  return {
    sources: [fileSource(file, { kept: [[0, read]], ...cut, ...arrival(context, trigger) })],
    budgets: [budget],
  };
}

export function loadInstructions(context: AgentContext): Loaded {
  const { tree } = context;
  // We have not seen whether its search finds .claude/CLAUDE.md.
  const nested = foldersWith(tree, MARKDOWN_FILES).filter((folder) => basename(folder) !== ".claude");
  const sent: { path: string; folder: string; text: string }[] = [];
  const loadFile = (file: TextFile, home: Home): Loaded => {
    const [{ path }, text] = [file, file.text.trim()];
    const by = sent.find((other) => other.text === text && isWithin(home.folder, other.folder))?.path;
    if (by) {
      const because = `it is the same as ${tree.show(by)}`;
      return { passedOver: [{ path, reason: "shadowed", by, because, isNormal: true }] };
    }
    sent.push({ path, folder: home.folder, text });
    return capped(context, file, home);
  };
  const parts = [...upperHomes(tree).reverse(), ...nestedHomes(context, nested)].flatMap((home) => {
    const paths = MARKDOWN_FILES.map((name) => child(home.folder, name));
    return readAll(tree, paths).map((file) => hidden(tree, file.path) ?? loadFile(file, home));
  });
  const old = readAll(tree, [child(tree.root, OLD_RULES_FILE)]);
  return merged([...old.map((file) => hidden(tree, file.path) ?? { sources: [fileSource(file)] }), ...parts]);
}
