/** Distinct lines of exactly 50 bytes each, newline included. */
export function lines(count: number, tag = "rule") {
  return Array.from(
    { length: count },
    (_, index) => `${`- ${tag} ${index + 1}: run the tests before you hand over the work`.slice(0, 48)}.\n`,
  ).join("");
}

export function skill(name: string, description = "Does one job well.", more = "") {
  return `---\nname: ${name}\ndescription: ${description}\n${more}---\nSteps.\n`;
}

/** Skills named s001, s002 and so on, in one folder. */
export function skills(folder: string, count: number, description?: string) {
  const names = Array.from({ length: count }, (_, index) => `s${String(index + 1).padStart(3, "0")}`);
  return Object.fromEntries(names.map((name) => [`${folder}/${name}/SKILL.md`, skill(name, description)]));
}
