/** The smallest config with which an agent starts one MCP server, and leaves all else at its default. */
export interface ServerConfig {
  /** From the repository's root. */
  path: string;
  text(name: string): string;
}

/** For a JSON config that holds the servers, by name, under these nested keys. */
export function jsonServerConfig(
  path: string,
  keys: readonly string[] = ["mcpServers"],
  entry: object = { command: "server" },
): ServerConfig {
  return {
    path,
    text: (name) => JSON.stringify([...keys, name].reduceRight((inner, key) => ({ [key]: inner }), entry)),
  };
}
