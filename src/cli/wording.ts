import { Help, type HelpConfiguration } from "commander";
import { language } from "../core/i18n.ts";
import { textWidth } from "../ui/text/width.ts";

// commander has no translations, so its own words are replaced as they are printed.

const TITLES: Readonly<Record<string, string>> = {
  "Usage:": "用法：",
  "Arguments:": "参数：",
  "Options:": "选项：",
  "Commands:": "命令：",
};

const ERRORS: readonly (readonly [RegExp, string])[] = [
  [/^error: unknown option '(.*)'/, "错误：没有 $1 这个选项。"],
  [/^error: unknown command '(.*)'/, "错误：没有 $1 这个命令。"],
  [/^error: missing required argument '(.*)'/, "错误：缺少参数 <$1>。"],
  [/^error: option '(.*)' argument missing/, "错误：选项 $1 缺少取值。"],
  [/^error: option '(.*?)' argument '(.*)' is invalid\. ?/s, "错误：“$2”不能用作 $1 的取值。"],
  [/^error: command-argument value '(.*)' is invalid for argument '(.*?)'\. ?/s, "错误：“$1”不能用作 <$2> 的取值。"],
  [/^error: option '(.*)' cannot be used with option '(.*)'/, "错误：$1 不能与 $2 同用。"],
  [
    /^error: too many arguments.* Expected (\d+) arguments? but got (\d+): (.*)\.$/m,
    "错误：参数过多，应为 $1 个，实为 $2 个：$3。",
  ],
  [/Allowed choices are (.*)\.$/m, "可选值：$1。"],
  [/^\(Did you mean (?:one of )?(.*)\?\)$/m, "是不是想写 $1？"],
];

export function translateError(message: string): string {
  return language() === "zh" ? ERRORS.reduce((text, [en, zh]) => text.replace(en, zh), message) : message;
}

function translateNotes(description: string): string {
  return description.replace("(choices: ", "(可选值: ").replace(/(\(|, )default: /, "$1默认: ");
}

export function helpWording(): HelpConfiguration {
  if (language() !== "zh") return {};
  const english = new Help();
  return {
    displayWidth: textWidth,
    styleTitle: (title) => TITLES[title] ?? title,
    optionDescription: (option) => translateNotes(english.optionDescription(option)),
    argumentDescription: (argument) => translateNotes(english.argumentDescription(argument)),
    subcommandDescription: (command) =>
      command.name() === "help" ? "显示某个命令的帮助" : english.subcommandDescription(command),
  };
}
