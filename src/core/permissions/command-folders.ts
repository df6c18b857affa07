import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { operandsOf, transferOf, type WorkingFolders } from "./command-files.ts";
import type { Part } from "./command-line.ts";
import { plainWords } from "./command-rules.ts";
import { type Target, target } from "./policy.ts";
import { isFolder } from "./real-path.ts";

// Searching, packing, copying, moving or removing a folder reaches files that the command line never names.

export interface Copy {
  from: Target;
  to: Target;
}

function searchesFolders(part: Part): boolean {
  const [name = "", ...args] = plainWords(part).map(({ value }) => value);
  if (/^[ef]?grep$/.test(name))
    return args.some((arg) => /^(-[a-zA-Z]*[rR]|--(dereference-)?rec|.*recurse$)/.test(arg));
  if (name === "git") return args[0] === "grep";
  return ["rg", "ag", "ack"].includes(name) && !args.includes("--files");
}

export function searchedFolders(part: Part, folders: WorkingFolders): Target[] {
  if (!searchesFolders(part)) return [];
  const operands = plainWords(part)
    .slice(1)
    .filter(({ value }) => !value.startsWith("-"));
  // The first operand is usually the pattern, which says nothing about where the search goes.
  const [, ...places] = operands[0]?.value === "grep" ? operands.slice(1) : operands;
  const namesPlace = places.some((place) => folders.targets(place).some(({ real }) => existsSync(real)));
  const readsPipe = part.piped && !/grep$|^git$/.test(plainWords(part)[0]?.value ?? "");
  const here = namesPlace || readsPipe ? [] : folders.targets({ value: ".", text: ".", kind: "literal" });
  return [...operands.flatMap((operand) => folders.targets(operand)), ...here].filter(({ real }) => isFolder(real));
}

/** The folders that the part packs into an archive or compares file by file. */
export function packedFolders(part: Part, folders: WorkingFolders): Target[] {
  const [program, ...args] = plainWords(part);
  const options = args.map(({ value }) => value);
  const packs =
    program?.value === "tar"
      ? /^[a-zA-Z]*c/.test(options[0] ?? "") ||
        options.some((option) => /^(-[a-zA-Z]*c[a-zA-Z]*|--create)$/.test(option))
      : /^(zip|diff)$/.test(program?.value ?? "") && options.some((option) => /^(-[a-zA-Z]*r|--rec)/.test(option));
  // `tar -C dir .` takes its operands from that folder.
  const start = program?.value === "tar" && options.includes("-C") ? args[options.indexOf("-C") + 1] : undefined;
  return (packs ? operandsOf(args) : [])
    .filter((operand) => operand !== start)
    .map((operand) =>
      start && !/^[/~]/.test(operand.value) ? { ...operand, value: join(start.value, operand.value) } : operand,
    )
    .flatMap((operand) => folders.targets(operand))
    .filter(({ real }) => isFolder(real));
}

export function takesAway(part: Part): boolean {
  return ["rm", "mv"].includes(plainWords(part)[0]?.value ?? "");
}

/** The folders whose every file the part removes, moves or changes. */
export function changedFolders(part: Part, folders: WorkingFolders): Target[] {
  const [program, ...args] = plainWords(part);
  const name = program?.value ?? "";
  const recurses = args.some(({ value }) => /^(-[a-zA-Z]*[rR]|--rec)/.test(value));
  const operands = ["rm", "chmod", "chown"].includes(name) && recurses ? operandsOf(args) : [];
  const moved = name === "mv" ? (transferOf(part)?.sources ?? []) : [];
  return [...operands, ...moved].flatMap((arg) => folders.targets(arg)).filter(({ real }) => isFolder(real));
}

/** Each folder that the part copies or moves, and the folder in which its files arrive. */
export function copiedFolders(part: Part, folders: WorkingFolders): Copy[] {
  const transfer = transferOf(part);
  if (!transfer) return [];
  const [name, ...args] = plainWords(part).map(({ value }) => value);
  const ontoTarget = args.some((arg) => /^(-[a-zA-Z]*T|--no-target-directory)/.test(arg));
  return transfer.sources.flatMap((source) => {
    // `src/.`, and for rsync `src/`, stands for what is in the folder.
    const spills = ontoTarget || basename(source.value) === "." || (name === "rsync" && source.value.endsWith("/"));
    const arrival = (from: Target, to: Target): Target =>
      spills || !isFolder(to.real) ? to : target(join(to.path, basename(from.path)));
    return folders
      .targets(source)
      .filter(({ real }) => isFolder(real))
      .flatMap((from) => folders.targets(transfer.to).map((to) => ({ from, to: arrival(from, to) })));
  });
}
