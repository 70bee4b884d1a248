import budget = require("agent-budget");
import manifest = require("agent-budget/package.json");
import printed = require("./lint.json");

/** js-tiktoken's o200k count of the sentence, with its line break. */
const TOKENS_A_LINE = 4;

if (manifest.name !== "agent-budget") throw new Error("package.json is not ours.");
budget.lint().then((result) => {
  if (JSON.stringify(result) !== JSON.stringify(printed)) throw new Error("The library and the command disagree.");
  const { project } = result.prompts[0].tokens;
  if (project !== 10 * TOKENS_A_LINE) throw new Error(`AGENTS.md came to ${project} tokens.`);
});
