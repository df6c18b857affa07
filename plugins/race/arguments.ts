import { t, UsageError } from "timeloom/plugin";

const MOST_ATTEMPTS = 8;
const USAGE = '[N] [--check "command"] [--models a,b] <prompt>';

export interface RaceRequest {
  prompt: string;
  check: string | undefined;
  /** One for each attempt; undefined stands for the session's own. */
  models: (string | undefined)[];
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const LEADING = new RegExp(String.raw`^--(check|models)[=\s]+(${QUOTED}|\S+)\s*`, "s");
/** After the prompt an option must look like one, since a prompt may well end in "add a --check flag". */
const TRAILING = new RegExp(String.raw`\s--(check|models)[= ](${QUOTED}|(?<=models.)\S+,\S+)$`, "s");

function unquote(value: string): string {
  if (/^".*"$/s.test(value)) return value.slice(1, -1).replace(/\\(["\\])/g, "$1");
  return /^'.*'$/s.test(value) ? value.slice(1, -1) : value;
}

export function parseRace(args: string): RaceRequest {
  const [counted = "", count] = /^(?:-n\s*)?(\d+)(?:\s+|$)/.exec(args.trim()) ?? [];
  let rest = args.trim().slice(counted.length);
  const options = new Map<string | undefined, string>();
  for (let match = LEADING.exec(rest); match; match = LEADING.exec(rest)) {
    options.set(match[1], unquote(match[2] ?? ""));
    rest = rest.slice(match[0].length);
  }
  const literal = /^--(\s|$)/.test(rest);
  for (let match = literal ? null : TRAILING.exec(rest); match; match = TRAILING.exec(rest)) {
    options.set(match[1], unquote(match[2] ?? ""));
    rest = rest.slice(0, match.index);
  }
  const prompt = (literal ? rest.slice(3) : rest).trim();
  const hint = t(`Usage: /race ${USAGE}`, `用法：/race ${USAGE}`);
  if (!literal && prompt.startsWith("--")) {
    const [option] = prompt.split(/\s/);
    throw new UsageError(
      t(`${option} is not an option here, or lacks its value.`, `${option} 不是可用的选项，或缺少取值。`),
      hint,
    );
  }
  if (!prompt) throw new UsageError(t("A race needs a prompt.", "竞赛需要一条提示词。"), hint);

  const models =
    options
      .get("models")
      ?.split(",")
      .map((model) => model.trim())
      .filter(Boolean) ?? [];
  const attempts = count === undefined ? Math.max(2, models.length) : Number(count);
  if (attempts < Math.max(1, models.length) || attempts > MOST_ATTEMPTS) {
    throw new UsageError(
      t(
        `A race has from 1 to ${MOST_ATTEMPTS} attempts, and at least one for each model.`,
        `竞赛的尝试次数须在 1 到 ${MOST_ATTEMPTS} 之间，且每个模型至少一次。`,
      ),
      hint,
    );
  }
  return {
    prompt,
    check: options.get("check") || undefined,
    models: Array.from({ length: attempts }, (_, index) => models[index % models.length]),
  };
}
