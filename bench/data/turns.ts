const WORDS = `the cache request parser retry token buffer stream when fails after because config module test should
  returns value index worker queue timeout schema migrate handler before client server error lock order`.split(/\s+/);
const CHINESE = [
  "把这个函数拆开",
  "缓存失效之后",
  "需要先迁移数据库",
  "测试已经通过",
  "并发请求会互相覆盖",
  "请检查边界条件",
];
const LANGUAGES = ["ts", "python", "rust", "sh", "json"];

export interface Turn {
  prompt: string;
  call?: { name: string; input: Record<string, string>; output: string };
  reply: string;
}

/** Varied text that is the same for the same seed. */
export class Writer {
  #state: number;

  constructor(seed: number) {
    this.#state = seed + 1;
  }

  #below(limit: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  #several(least: number, most: number, make: (index: number) => string, separator = "\n"): string {
    return Array.from({ length: least + this.#below(most - least + 1) }, (_, n) => make(n)).join(separator);
  }

  #pick(items: string[]): string {
    return items[this.#below(items.length)] ?? "";
  }

  #word = (): string => this.#pick(WORDS);

  sentence = (): string => {
    if (this.#below(3) === 0) return `${this.#several(1, 4, () => this.#pick(CHINESE), "，")}。`;
    return `${this.#several(4, 12, this.#word, " ")} ${this.#pick([`\`${this.#word()}()\``, `**${this.#word()}**`, "✅"])}.`;
  };

  #code(least: number, most: number): string {
    const line = (): string => `const ${this.#word()}${this.#below(99)} = ${this.#word()}("${this.#word()}");`;
    return this.#several(least, most, () => "  ".repeat(this.#below(3)) + line());
  }

  /** One block of Markdown. */
  block = (): string => {
    const row = (n: number): string => `| ${this.#word()} | ${this.#pick(CHINESE)} | ${n * 37} |`;
    const kind = this.#below(8);
    if (kind === 0) return `\`\`\`${this.#pick(LANGUAGES)}\n${this.#code(3, 15)}\n\`\`\``;
    if (kind === 1) return `| Name | 说明 | Count |\n| --- | --- | --: |\n${this.#several(2, 6, row)}`;
    if (kind === 2) return `## ${this.#word()}\n\n${this.#several(2, 5, () => `- ${this.sentence()}`)}`;
    return this.#several(1, 4, this.sentence, " ");
  };

  #call(name: string): Turn["call"] {
    const kind = this.#below(40);
    const file_path = `src/${this.#word()}-${name}.ts`;
    const log = (n: number): string => `[${n}] ${this.sentence()}`;
    if (kind === 0) return { name: "Bash", input: { command: "npm test" }, output: this.#several(100, 300, log) };
    if (kind < 8)
      return { name: "Bash", input: { command: `make ${this.#word()}` }, output: this.#several(1, 10, log) };
    if (kind < 14) return { name: "Read", input: { file_path }, output: this.#code(10, 40) };
    if (kind < 24) return { name: "Write", input: { file_path, content: this.#code(5, 20) }, output: "Written." };
    return undefined;
  }

  /** The prompt of turn 7 starts with `ask-<name>-7:`, and its reply ends with `end-<name>-7.` */
  turns(name: string, count: number): Turn[] {
    return Array.from({ length: count }, (_, index) => ({
      prompt: `ask-${name}-${index + 1}: ${this.sentence()}`,
      call: this.#call(`${name}-${index + 1}`),
      reply: `${this.#several(1, 3, this.block, "\n\n")}\n\nend-${name}-${index + 1}.`,
    }));
  }
}
