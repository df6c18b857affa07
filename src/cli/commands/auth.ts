import { isatty } from "node:tty";
import { Keys } from "../../core/auth/keys.ts";
import { UserError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import { defaultModel, resolveEndpoint } from "../../core/model/endpoint.ts";
import type { Runtime } from "../../core/runtime/runtime.ts";
import type { Cli, DefineCommand } from "../context.ts";
import { pipedInput } from "../piped-input.ts";

async function askForKey(cli: Cli, host: string): Promise<string> {
  if (!isatty(0)) return pipedInput(cli, { optional: false });
  const { read } = await import("read");
  const prompt = t(`API key for ${host} (not shown):`, `${host} 的 API 密钥（不会显示）：`);
  const typed = read({ prompt, silent: true, output: process.stderr, terminal: true }).finally(() => cli.stderr("\n"));
  return typed.catch((cause: unknown) => {
    throw new UserError(t("Cancelled. No key was stored.", "已取消，没有保存密钥。"), undefined, { cause });
  });
}

async function status(cli: Cli, runtime: Runtime, json: boolean): Promise<void> {
  const keys = new Keys(runtime);
  const { url, profile } = resolveEndpoint(runtime.settings);
  const source = keys.source();
  const variable = source?.in === "environment" ? source.variable : null;
  const model = runtime.provider.describe(defaultModel(runtime.settings)).id;
  if (json) {
    cli.printJson({ endpoint: url.href, profile: profile?.name ?? null, model, source: source?.in ?? null, variable });
  } else {
    const places = { environment: variable, keychain: t("the system keychain", "系统钥匙串"), file: keys.file };
    cli.print(`${t("Endpoint: ", "端点：")}${url.href}${profile ? ` (${profile.name})` : ""}`);
    cli.print(`${t("Model: ", "模型：")}${model}`);
    cli.print(`${t("Key: ", "密钥：")}${source ? places[source.in] : t("none", "无")}`);
  }
  // Reading it shows a key that is missing, malformed or locked away.
  await keys.read();
}

const auth: DefineCommand = (command, cli) => {
  command.description(t("store, remove or check the API key", "保存、删除或检查 API 密钥"));
  command
    .command("login")
    .description(t("store a key, typed or read from standard input", "保存密钥（手动输入或从标准输入读取）"))
    .action(() =>
      cli.withRuntime(async (runtime) => {
        const key = await askForKey(cli, resolveEndpoint(runtime.settings).url.host);
        cli.print(await new Keys(runtime).store(key));
      }),
    );
  command
    .command("logout")
    .description(t("remove the stored key", "删除已保存的密钥"))
    .action(() => cli.withRuntime(async (runtime) => cli.print(await new Keys(runtime).remove())));
  command
    .command("status")
    .description(t("show the endpoint, and where its key comes from", "显示端点及其密钥的来源"))
    .option("--json", t("print JSON", "输出 JSON"))
    .action(({ json = false }: { json?: boolean }) => cli.withRuntime((runtime) => status(cli, runtime, json)));
};

export default auth;
