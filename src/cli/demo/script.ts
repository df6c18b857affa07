import { t } from "../../core/i18n.ts";
import type { ToolInput } from "../../core/session/content.ts";

export const DEMO_MODEL = "scripted-demo";

export interface ScriptedReply {
  text: string;
  call?: { name: string; input: ToolInput };
}

/** A prompt, and the replies to it in order. */
export interface Scene {
  prompt: string;
  replies: ScriptedReply[];
}

export function projectFiles(): Record<string, string> {
  return {
    "README.md": t("# Tea shop\n\nA scratch project for the tour.\n", "# 茶叶店\n\n用于演示的临时项目。\n"),
    ".gitignore": ".env\n",
    ".env": "CURRENCY=CNY\n",
    "orders/monday.json": `[\n  { "tea": "${t("Longjing", "龙井")}", "price": 60, "count": 2 }\n]\n`,
    "orders/tuesday.json": `[\n  { "tea": "${t("Oolong", "乌龙")}", "price": 45, "count": 1 }\n]\n`,
    "total.cjs": [
      "exports.total = (items) => {",
      "  const sum = items.reduce((all, item) => all + item.price * item.count, 0);",
      "  return sum;",
      "};\n",
    ].join("\n"),
    "report.cjs": [
      'const { total } = require("./total.cjs");',
      'for (const day of ["monday", "tuesday"]) {',
      '  console.log(day, total(require("./orders/" + day + ".json")));',
      "}\n",
    ].join("\n"),
  };
}

function changeTotal(before: string, after: string, closing: string): ScriptedReply[] {
  const file_path = "total.cjs";
  return [
    {
      text: t("I will look at how totals are computed.", "我先看看总价是怎么算的。"),
      call: { name: "Read", input: { file_path } },
    },
    {
      text: t("One line has to change.", "只需要改一行。"),
      call: { name: "Edit", input: { file_path, old_string: before, new_string: after } },
    },
    { text: t("Now to run it.", "运行一下看看。"), call: { name: "Bash", input: { command: "node report.cjs" } } },
    { text: closing },
  ];
}

export function scenes(): Record<"discount" | "damage" | "alternative", Scene> {
  return {
    discount: {
      prompt: t("Give orders over 100 a 10% discount", "给满 100 的订单打九折"),
      replies: changeTotal(
        "return sum;",
        "return sum > 100 ? sum * 0.9 : sum;",
        t("Monday's order of 120 now costs **108**.", "周一那笔 120 的订单现在是 **108**。"),
      ),
    },
    damage: {
      prompt: t("Tidy up the project", "整理一下项目"),
      replies: [
        {
          text: t("I will clear out what looks unused.", "我来清理看起来没用的东西。"),
          call: { name: "Bash", input: { command: "rm -r orders .env && mv README.md old.txt && ls -A" } },
        },
        {
          text: t(
            "Oh no. That deleted every order and `.env`, and there is no git here.",
            "糟糕，订单和 `.env` 全被删了，而且这里没有 git。",
          ),
        },
      ],
    },
    alternative: {
      prompt: t("Try 20% instead", "改成八折试试"),
      replies: changeTotal(
        "sum * 0.9",
        "sum * 0.8",
        t("In this branch the order costs **96**.", "在这个分支里，这笔订单是 **96**。"),
      ),
    },
  };
}
