import { t } from "../../core/i18n.ts";
import type { DefineCommand } from "../context.ts";

const demo: DefineCommand = (command, cli) => {
  command
    .description(t("take a guided tour with a scripted model; needs no key", "跟随脚本模型体验一遍，无需密钥"))
    .action(async () => (await import("../demo/run-demo.ts")).runDemo(cli));
};

export default demo;
