export { parseClaudeFrontmatter } from "./frontmatter.ts";
export { pathsMatcher } from "./patterns.ts";
