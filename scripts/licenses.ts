import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import { GAPS_NOTICE } from "./prices/gaps.ts";

/** The build turns their data or generated code into files of ours, so no bundle need list them. */
const DATA_PACKAGES = [
  "@anthropic-ai/mcpb",
  "@pydantic/genai-prices",
  "ajv",
  "assemblyscript",
  "binaryen",
  "js-tiktoken",
];

const folders = new Set<string>();

/** Notes each package that goes into a bundle. */
export const notePackages: Plugin = {
  name: "note-packages",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      for (const path of Object.keys(metafile?.inputs ?? {})) {
        const folder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0];
        if (folder) folders.add(folder);
      }
    });
  },
};

function noticeOf(folder: string): string {
  const { name, version, license, repository } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  const pointer = `It ships no licence file. Its source is at ${repository?.url ?? repository}, and its terms at
https://spdx.org/licenses/${license}.html`;
  return `${name} ${version} (${license})\n\n${texts.join("\n\n") || pointer}`;
}

/** Lists the packages of every bundle built so far, with some more notices. */
export function writeBundledLicenses(folder: string, more: readonly string[] = []): void {
  const notices = [...new Set([...[...folders].map(noticeOf), ...more])].sort();
  const parts = ["agent-budget includes code or data from these packages.", ...notices];
  writeFileSync(`${folder}/THIRD-PARTY-LICENSES.txt`, `${parts.join(`\n\n${"-".repeat(80)}\n`)}\n`);
}

/** Call it once every bundle is built. */
export function writeLicenses(): void {
  writeBundledLicenses("dist", [...DATA_PACKAGES.map((name) => noticeOf(`node_modules/${name}`)), GAPS_NOTICE]);
}
