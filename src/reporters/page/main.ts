import { type Address, isAt } from "./address.ts";
import { data, findings, prompts, texts } from "./data.ts";
import { type Child, element } from "./dom.ts";
import { fileView } from "./file-view.ts";
import { link } from "./links.ts";
import { followAddress } from "./navigation.ts";
import { overview } from "./overview.ts";
import { promptView } from "./prompt-view.ts";

/** The view of one file or one prompt, if the address names one that the page has. */
function detailView(address: Address): Child[] | undefined {
  const { file, line } = address;
  const prompt = prompts.find((each) => isAt(each, address));
  if (file === undefined) return prompt && promptView(prompt);
  const isKnown = texts.has(file) || findings.some(({ path }) => path === file);
  return isKnown ? fileView(file, prompt, Number(line)) : undefined;
}

const banner = element("header", "banner");
const main = element("main");
document.body.append(banner, main);

followAddress((address) => {
  const detail = detailView(address);
  const isStale = !detail && (address.file ?? address.agent) !== undefined;
  const stale = isStale && element("p", { role: "alert" }, "This report has no such view. Here is the overview.");
  const name = element("b", {}, data.name);
  const home = detail
    ? link({ section: "verdict" }, "← ", name, ": all findings")
    : element("span", {}, "What agents send in ", name);
  banner.replaceChildren(home, element("span", "faint", "agent-budget"));
  main.replaceChildren(element("div", {}, stale, detail ?? overview()));
  document.title = `${main.querySelector("h1")?.textContent} · ${data.name}`;
});
