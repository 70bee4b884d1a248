/** What an agent was recorded to do with MCP tools that are badly named or not described. */
export interface ToolHabits {
  /** The program and version in the recording. */
  recorded: { program: string; version: string };
  /** Which of a server's tools with one name it sends. */
  ofTwins: "first" | "last" | "neither";
  /** What it writes for a character that a model's API refuses in a name, such as a space or a slash. */
  replacement: "_" | "-";
  /** Which it sends of two names that become one when all but letters, digits, `_` and `-` is replaced. Absent if both. */
  ofClashes?: "first" | "last";
  /** It fills an empty description with the server's name and command line. */
  fillsDescription?: boolean;
}
