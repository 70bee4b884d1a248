import { groupBy } from "../../base/collections.ts";
import { count, list, number } from "../../base/words.ts";
import type { PageData } from "../../findings/page-data.ts";
import type { PromptDetail } from "../../findings/result.ts";
import { losesText } from "../arrival.ts";
import { describeCost } from "../cost-words.ts";
import { budgetSection, cacheSection } from "./bars.ts";
import { element, section } from "./dom.ts";
import { filesSection } from "./files.ts";
import { drawTreemap } from "./treemap.ts";
import { expand } from "./view.ts";

const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const texts = new Map(data.files);
const byAgent = groupBy(
  data.prompts.map((prompt) => expand(data, prompt)),
  ({ agentName, profile }) => (profile ? `${agentName} (${profile})` : agentName),
);

const agents = element("select", { onchange: () => chooseAgent(folders.value) });
const folders = element("select", { onchange: () => render() });
const builtins = element("input", { type: "checkbox", onchange: () => redraw() });
const main = element("main");
let redraw = (): void => {};

function summaryOf(prompt: PromptDetail): HTMLElement {
  const { tokens, sources, model, assumed, notCounted } = prompt;
  const losing = sources.filter(({ status, load }) => status !== "full" && load === "start").length;
  const facts = [
    [
      "Yours",
      `${number(tokens.project + tokens.user)} tokens${tokens.builtin ? `; ${number(tokens.builtin)} are built in` : ""}`,
    ],
    ["Model", model?.value],
    ["Cost", describeCost(prompt)],
    ["Assumed", assumed.join("; ")],
    ["Not counted", list(notCounted)],
  ].filter(([, text]) => text);
  const verdict = losing
    ? element("b", { className: "loss" }, `✕ ${count(losing, "source loses", "sources lose")} text`)
    : "✓ nothing is cut";
  return element(
    "section",
    {},
    element(
      "p",
      { className: "headline", role: "status" },
      element("b", {}, count(tokens.total, "token")),
      " in every request · ",
      verdict,
    ),
    element("dl", {}, ...facts.flatMap(([term, text]) => [element("dt", {}, term), element("dd", {}, text)])),
  );
}

function render(): void {
  const prompt = byAgent.get(agents.value)?.find(({ cwd }) => cwd === folders.value);
  if (!prompt) {
    main.replaceChildren(element("p", {}, "No agent was found in this repository."));
    return;
  }
  const map = element("div", { className: "treemap" });
  const files = filesSection(prompt, texts);
  const parts = [
    summaryOf(prompt),
    section(
      "Where the tokens go",
      prompt.tokens.builtin > 0 && element("label", { className: "switch" }, builtins, "With the agent's own parts"),
      map,
    ),
    budgetSection(prompt),
    cacheSection(prompt),
    files.node,
  ];
  main.replaceChildren(...parts.filter((part) => part !== undefined));
  // Beside the agent's own parts, small files would be too small to read.
  builtins.checked =
    prompt.tokens.builtin < 0.75 * prompt.tokens.total || prompt.tokens.builtin === prompt.tokens.total;
  redraw = () =>
    drawTreemap(
      map,
      prompt.sources.filter(({ path }) => path || builtins.checked),
      files.openFile,
    );
  redraw();
}

/** Keeps the start folder where the new agent has it too. */
function chooseAgent(cwd: string): void {
  const options = (byAgent.get(agents.value) ?? []).map((prompt) => {
    const label = `${prompt.cwd === "." ? "the root" : prompt.cwd}${losesText(prompt) ? " ✕" : ""}`;
    return element("option", { value: prompt.cwd, selected: prompt.cwd === cwd }, label);
  });
  folders.replaceChildren(...options);
  render();
}

agents.append(...[...byAgent.keys()].map((name) => element("option", { value: name }, name)));
document.title = `${data.name}: agent-budget`;
const switches = element(
  "nav",
  {},
  element("label", {}, "Agent", agents),
  element("label", {}, "Start folder (✕ loses text)", folders),
);
document.body.append(element("header", {}, element("h1", {}, `What agents send in ${data.name}`), switches), main);
addEventListener("resize", () => redraw());
chooseAgent(data.cwd);
