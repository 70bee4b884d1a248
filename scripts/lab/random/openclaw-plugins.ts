import type { Dice } from "./dice.ts";
import { type Files, markdown, type Repository } from "./files.ts";

const STATE = "home/.openclaw/extensions";
const PLACES = [STATE, STATE, STATE, "repo/.openclaw/extensions", "dev", "shelf"];
const FORMATS = ["native", "native", "claude", "claude", "codex", "cursor", "bare"];
const SKILL_FOLDERS = ["skills", "skills", "skills", "skills/group", "extra", "commands"];

function manifestFiles(dice: Dice, id: string, root: string): Files {
  const format = dice.pick(FORMATS);
  const skills = dice.pick([undefined, ["./skills"], ["./skills"], ["./extra"], ["./skills", "./gone"], "./extra"]);
  if (format === "bare") return {};
  if (format !== "native") return { [`${root}/.${format}-plugin/plugin.json`]: JSON.stringify({ name: id, skills }) };
  const about = { name: id, version: "1.0.0", type: "module", openclaw: { extensions: ["./index.js"] } };
  return {
    [`${root}/openclaw.plugin.json`]: JSON.stringify({ id, skills, configSchema: { type: "object" } }),
    [`${root}/package.json`]: JSON.stringify(about),
    [`${root}/index.js`]: `export default { id: "${id}", register() {} };\n`,
  };
}

export function openClawPlugins(dice: Dice): Repository {
  const files: Files = { "repo/SOUL.md": markdown(dice) };
  const ids = Array.from({ length: dice.between(3, 7) }, (_, index) => `kit${index}`);
  const paths = new Set<string>();
  for (const id of ids) {
    const place = dice.pick(PLACES);
    const root = `${place}/${id}`;
    if (place === "dev" || place === "shelf") paths.add(`{root}/${place === "dev" ? root : place}`);
    Object.assign(files, manifestFiles(dice, id, root));
    for (let index = dice.pick([1, 3, 5, 25]); index > 0; index--) {
      const name = `zq-${dice.chance(10) ? "both" : id}-${index}x`;
      const folder = index === 1 ? "skills" : dice.pick(SKILL_FOLDERS);
      files[`${root}/${folder}/${name}/SKILL.md`] = { skill: name, description: dice.between(30, 500) };
      if (dice.chance(5)) files[`repo/skills/${name}/SKILL.md`] = { skill: name };
    }
  }
  const plugins = {
    load: { paths: [...paths] },
    entries: Object.fromEntries(dice.some(45, ids).map((id) => [id, { enabled: dice.chance(70) }])),
    ...dice.settings(15, { allow: [["anthropic", "memory-core", ...dice.some(60, ids)]], deny: [dice.some(30, ids)] }),
  };
  const defaults = { workspace: "{root}/repo", model: "anthropic/claude-sonnet-4-6" };
  return { files: { ...files, "home/.openclaw/openclaw.json": JSON.stringify({ agents: { defaults }, plugins }) } };
}
