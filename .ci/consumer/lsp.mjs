// Opens AGENTS.md in the installed language server, and prints what the server says until it has marked a line.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const server = spawn("agent-budget", ["lsp"], { stdio: ["pipe", "pipe", "inherit"], timeout: 60_000 });

function send(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

const workspaceFolders = [{ name: "consumer", uri: pathToFileURL(".").href }];
const text = readFileSync("AGENTS.md", "utf8");
const textDocument = { uri: pathToFileURL("AGENTS.md").href, languageId: "markdown", version: 1, text };

send({ id: 1, method: "initialize", params: { processId: null, rootUri: null, capabilities: {}, workspaceFolders } });
server.stdout.once("data", () => {
  send({ method: "initialized", params: {} });
  send({ method: "textDocument/didOpen", params: { textDocument } });
});
let said = "";
for await (const chunk of server.stdout) {
  said += chunk;
  if (said.includes("truncated-file")) server.kill();
}
console.log(said);
