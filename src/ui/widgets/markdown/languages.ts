import type { LanguageFn } from "highlight.js";

type Loader = () => Promise<{ default: LanguageFn }>;

/** Each grammar is a chunk of its own, under the fence labels and file extensions that name it. */
const GRAMMARS: Record<string, Loader> = {
  "bash sh zsh shell": () => import("highlight.js/lib/languages/bash"),
  "c h": () => import("highlight.js/lib/languages/c"),
  cmake: () => import("highlight.js/lib/languages/cmake"),
  "cpp c++ cc cxx hpp": () => import("highlight.js/lib/languages/cpp"),
  "csharp cs": () => import("highlight.js/lib/languages/csharp"),
  css: () => import("highlight.js/lib/languages/css"),
  dart: () => import("highlight.js/lib/languages/dart"),
  "diff patch": () => import("highlight.js/lib/languages/diff"),
  "dockerfile docker": () => import("highlight.js/lib/languages/dockerfile"),
  "elixir ex exs": () => import("highlight.js/lib/languages/elixir"),
  "go golang": () => import("highlight.js/lib/languages/go"),
  "graphql gql": () => import("highlight.js/lib/languages/graphql"),
  "haskell hs": () => import("highlight.js/lib/languages/haskell"),
  "ini toml": () => import("highlight.js/lib/languages/ini"),
  java: () => import("highlight.js/lib/languages/java"),
  "javascript js jsx mjs cjs": () => import("highlight.js/lib/languages/javascript"),
  "json jsonc jsonl json5": () => import("highlight.js/lib/languages/json"),
  "kotlin kt kts": () => import("highlight.js/lib/languages/kotlin"),
  lua: () => import("highlight.js/lib/languages/lua"),
  "makefile make mk": () => import("highlight.js/lib/languages/makefile"),
  "markdown md": () => import("highlight.js/lib/languages/markdown"),
  nginx: () => import("highlight.js/lib/languages/nginx"),
  nix: () => import("highlight.js/lib/languages/nix"),
  "objectivec objc": () => import("highlight.js/lib/languages/objectivec"),
  "ocaml ml": () => import("highlight.js/lib/languages/ocaml"),
  "perl pl": () => import("highlight.js/lib/languages/perl"),
  php: () => import("highlight.js/lib/languages/php"),
  "powershell ps1": () => import("highlight.js/lib/languages/powershell"),
  "protobuf proto": () => import("highlight.js/lib/languages/protobuf"),
  "python py": () => import("highlight.js/lib/languages/python"),
  r: () => import("highlight.js/lib/languages/r"),
  "ruby rb": () => import("highlight.js/lib/languages/ruby"),
  "rust rs": () => import("highlight.js/lib/languages/rust"),
  scala: () => import("highlight.js/lib/languages/scala"),
  "scss less": () => import("highlight.js/lib/languages/scss"),
  sql: () => import("highlight.js/lib/languages/sql"),
  swift: () => import("highlight.js/lib/languages/swift"),
  "typescript ts tsx mts cts": () => import("highlight.js/lib/languages/typescript"),
  "xml html svg vue": () => import("highlight.js/lib/languages/xml"),
  "yaml yml": () => import("highlight.js/lib/languages/yaml"),
};

export interface Grammar {
  name: string;
  load: Loader;
}

const byLabel = new Map(
  Object.entries(GRAMMARS).flatMap(([labels, load]) => {
    const [name = labels, ...aliases] = labels.split(" ");
    return [name, ...aliases].map((label): [string, Grammar] => [label, { name, load }]);
  }),
);

export function grammarFor(label: string): Grammar | undefined {
  return byLabel.get(label.toLowerCase());
}
