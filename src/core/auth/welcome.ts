import { describeError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { SessionUi } from "../plugins/ui-api.ts";
import type { Keys } from "./keys.ts";

/** Asks for a key until one is stored or the user gives up. */
export async function askForKey(ui: SessionUi, keys: Keys): Promise<boolean> {
  for (;;) {
    const text = await ui.input({ title: t("Paste your API key", "请粘贴 API 密钥"), secret: true });
    if (!text?.trim()) return false;
    try {
      ui.notify(await ui.progress(t("Storing the key", "正在保存密钥"), () => keys.store(text)), "success");
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      ui.notify(describeError(error), "error");
    }
  }
}

/** The first screen when there is no key. On "demo" the caller starts the tour. */
export async function welcome(ui: SessionUi, keys: Keys): Promise<"stored" | "demo" | "skipped"> {
  for (;;) {
    const choice = await ui.select<"store" | "demo" | "skip">({
      title: t("Welcome to Timeloom", "欢迎使用 Timeloom"),
      body: [
        t("There is no API key yet.", "尚未设置 API 密钥。"),
        t(
          "Get one at https://platform.claude.com/settings/keys",
          "可在 https://platform.claude.com/settings/keys 获取",
        ),
      ],
      choices: [
        { value: "store", label: t("Store an API key", "保存 API 密钥") },
        {
          value: "demo",
          label: t("Try the demo", "体验演示"),
          detail: t("scripted, needs no key", "脚本演示，无需密钥"),
        },
        {
          value: "skip",
          label: t("Go on without a key", "暂不设置"),
          detail: t("!commands and rewind", "可用 !命令 和回退"),
        },
      ],
    });
    if (choice !== "store") return choice === "demo" ? "demo" : "skipped";
    if (await askForKey(ui, keys)) return "stored";
  }
}
