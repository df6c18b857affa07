import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "rolldown";

const LIBRARY_FOLDER = /^\/.*\/node_modules\/(@[^/]+\/)?[^/]+/;

/** A library without a licence file has the text in its README, or only names its licence in package.json. */
function notice(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const named = (pattern: RegExp): string[] => readdirSync(folder).filter((file) => pattern.test(file));
  const { name, version, license, author, homepage } = JSON.parse(read("package.json"));
  const files = named(/^(licen[cs]e|copying|notice)/i).map(read);
  const inReadme = named(/^readme/i).flatMap((file) => /^Copyright .*/ms.exec(read(file))?.[0] ?? []);
  const texts = [files, inReadme].find((found) => found.length > 0) ?? [author?.name ?? author, homepage];
  return [`${name} ${version} (${license})`, ...texts.filter(Boolean)].join("\n\n");
}

/** Several builds write to one folder in turn, so each lists the libraries of those before it too. */
const folders = new Set<string>();

/** Writes the licence of every bundled library beside the code. */
export const licences: Plugin = {
  name: "licences",
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    for (const folder of modules.flatMap((id) => LIBRARY_FOLDER.exec(id)?.[0] ?? [])) folders.add(folder);
    const notices = [...folders].map(notice).sort();
    const source = `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENSES.txt", source });
  },
};
