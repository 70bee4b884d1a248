import { oncePer } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { type Budget, budgetOf } from "../../prompt/budget.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import { LIMITS, SIZES } from "./data.ts";
import { isVolatile, printedFile } from "./hook-commands.ts";
import { hookTablesOf } from "./plugins/configs.ts";
import type { Setup } from "./setup.ts";

const runsAtStart = (matcher = ""): boolean =>
  matcher === "" || matcher.split(/[|,]/).some((choice) => /^[\s^(]*(?:startup|\.?\*)[\s$)]*$/.test(choice));

/** The commands that a table of hooks runs, and waits for, at an event of the first request. */
export function commandsIn(hooks: ConfigNode | undefined, event: string): ConfigNode[] {
  return (hooks?.get(event)?.items ?? [])
    .filter((group) => event !== "SessionStart" || runsAtStart(group.get("matcher")?.string))
    .flatMap((group) => group.get("hooks")?.items ?? [])
    .flatMap(
      (hook) => (hook.get("type")?.string === "command" && !hook.get("async")?.boolean && hook.get("command")) || [],
    );
}

/** A command that is written twice in the settings, or in one plugin, runs once. */
function commandsFor({ config, context, plugins }: Setup, event: string): { command: ConfigNode; plugin?: Plugin }[] {
  if (config.get("disableAllHooks")?.boolean) return [];
  const distinct = (tables: (ConfigNode | undefined)[]): ConfigNode[] => [
    ...new Map(tables.flatMap((table) => commandsIn(table, event)).map((each) => [each.string, each])).values(),
  ];
  return [
    ...distinct([config.get("hooks")]).map((command) => ({ command })),
    ...plugins.loaded.flatMap((plugin) => {
      const { name, root } = plugin;
      return distinct(hookTablesOf(context.tree, plugin)).map((command) => ({ command, plugin: { name, root } }));
    }),
  ];
}

/** Over the cap, only a preview of whole lines is sent. */
const outputOf = oncePer((file: TextFile): { source: Source; budget: Budget } => {
  const wanted = file.text.trim().length;
  const isOver = wanted > LIMITS.hookOutput;
  const lineEnd = file.text.lastIndexOf("\n", LIMITS.hookPreview - 1);
  const previewEnd = lineEnd > LIMITS.hookPreview / 2 ? lineEnd : LIMITS.hookPreview;
  const spent = isOver ? previewEnd : wanted;
  const claims = [{ path: file.path, wanted, spent }];
  const budget = budgetOf({
    name: "a hook's output",
    covers: "file",
    unit: "character",
    limit: LIMITS.hookOutput,
    claims,
  });
  const source = fileSource(file, {
    kind: "other",
    name: "hook output",
    wrapperTokens: SIZES.hookLabel + (isOver ? SIZES.hookPreview : 0),
    ...(isOver && {
      kept: [[0, previewEnd]],
      cut: { budget, amount: wanted - spent },
      changes: { when: "with every session, since the preview names a saved copy" },
    }),
  });
  return { source, budget };
});

const changingOutput = oncePer(
  ({ place }: ConfigNode): Source =>
    builtinSource("hook output", SIZES.hookLabel, {
      changes: {
        from: { kind: "hook", at: place },
        when: "with every session",
        remedy: { text: "Leave the time or random value out of what the hook prints." },
      },
    }),
);

/** We run no hook, so only one that prints a file is measured. */
export function loadHooks(setup: Setup, cwd: string): [atStart: Loaded, atPrompt: Loaded] {
  const { tree } = setup.context;
  const budgets: Budget[] = [];
  let unmeasured = 0;
  const sourcesFor = (event: string): Source[] =>
    commandsFor(setup, event).flatMap(({ command, plugin }) => {
      const folders = { cwd, plugin: plugin?.root };
      const marked = (source: Source): Source => (plugin ? { ...source, plugin } : source);
      const file = printedFile(tree, command.string ?? "", folders);
      // Output that is JSON is a message to the agent, not text for the model.
      if (file && !/^\s*\{/.test(file.text)) {
        const { source, budget } = outputOf(file);
        budgets.push(budget);
        return source.text.trim() ? marked(source) : [];
      }
      unmeasured++;
      return event === "SessionStart" && isVolatile(tree, command.string ?? "", folders)
        ? marked(changingOutput(command))
        : [];
    });
  const [atStart, atPrompt] = [sourcesFor("SessionStart"), sourcesFor("UserPromptSubmit")];
  const notCounted = unmeasured ? [`the output of ${count(unmeasured, "hook")}`] : [];
  return [{ sources: atStart, budgets, notCounted }, { sources: atPrompt }];
}
