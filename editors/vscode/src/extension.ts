import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

/** By name as well as by language, since editors give files such as SKILL.md a language of their own, or none. */
const DOCUMENTS = [
  ...["markdown", "json", "jsonc", "json5", "toml", "yaml"].map((language) => ({ language })),
  { pattern: "**/*.{md,mdc,json,jsonc,json5,toml,yaml,yml}" },
  { pattern: "**/.*{rules,ignore}" },
];

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): Promise<void> {
  client = new LanguageClient(
    "agent-budget",
    { module: context.asAbsolutePath("dist/server/cli.js"), args: ["lsp"], transport: TransportKind.stdio },
    { documentSelector: DOCUMENTS.map((filter) => ({ scheme: "file", ...filter })) },
  );
  return client.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
