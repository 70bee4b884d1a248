import { type Command, Option } from "commander";
import { lazyLibrary } from "../base/built.ts";

/** A bundle of its own, so that no other command loads it. */
const server = lazyLibrary<{ serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void }>("lsp");

export function addLsp(program: Command): void {
  program
    .command("lsp")
    .description("start the language server, which marks lost lines while you type")
    .option("--stdio", "speak over standard input and output, which is also the default")
    // Editors add it, and the protocol's library reads it.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(() => server().serve(process.stdin, process.stdout));
}
