import { APIConnectionError, APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk/core/error";
import type { ApiKey } from "../auth/keys.ts";
import { describeError } from "../errors.ts";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import type { Endpoint } from "./endpoint.ts";
import { ModelError, type ModelFault } from "./model-error.ts";
import { BrokenReplyError } from "./read-reply.ts";

export interface Route {
  endpoint: Endpoint;
  proxy: URL | undefined;
  key: ApiKey | undefined;
}

export interface Failure {
  error: ModelError;
  /** How many more attempts this kind of failure is worth. */
  retries: number;
  /** How long the server asked us to wait. */
  waitMs?: number | undefined;
}

const ALWAYS = Number.POSITIVE_INFINITY;
/** Usually a wrong address, which the user should hear of quickly. */
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|EPROTO)$/;
const TOO_LONG =
  /prompt is too long|too many (input )?tokens|context[ _](length|window|size|limit)|input (length|is too long)|token limit|exceeds max length|超长/i;

function failure(fault: ModelFault, message: string, hint?: string, retries = 0): Failure {
  return { error: new ModelError(fault, message, hint), retries };
}

function addressHint({ endpoint: { profile }, proxy }: Route): string {
  const address = profile ? `profiles.${profile.name}.baseUrl` : "ANTHROPIC_BASE_URL";
  return proxy
    ? t(`Check the proxy at ${proxy.host}, and ${address}.`, `请检查代理 ${proxy.host} 和 ${address}。`)
    : t(
        `Check your network and ${address}. Behind a proxy, set HTTPS_PROXY.`,
        `请检查网络和 ${address}。如需使用代理，请设置 HTTPS_PROXY。`,
      );
}

function keyHint({ endpoint: { profile }, key }: Route): string {
  if (key?.variable) return t(`Check the key in ${key.variable}.`, `请检查 ${key.variable} 中的密钥。`);
  if (!key && profile) {
    return t(
      `Name the key's variable in profiles.${profile.name}.apiKeyEnv, or run \`timeloom auth login\`.`,
      `请在 profiles.${profile.name}.apiKeyEnv 中指定密钥所在的环境变量，或运行 \`timeloom auth login\`。`,
    );
  }
  return t(
    "Store another with /login or `timeloom auth login`.",
    "请用 /login 或 `timeloom auth login` 重新保存密钥。",
  );
}

function errorCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return "code" in error && typeof error.code === "string" ? error.code : errorCode(error.cause);
}

function connectionFailure(error: Error, route: Route): Failure {
  const { host } = route.endpoint.url;
  const hint = addressHint(route);
  if (error instanceof APIConnectionTimeoutError) {
    const more = t("For a slow model, raise network.stallSeconds.", "如果模型较慢，请调大 network.stallSeconds。");
    return failure("other", t(`${host} stopped answering.`, `${host} 长时间没有响应。`), `${hint} ${more}`, 2);
  }
  if (error instanceof BrokenReplyError) {
    const message = t(`${host} sent no whole reply: ${error.message}.`, `${host} 的回复不完整（${error.message}）。`);
    return failure("other", message, hint, 3);
  }
  const code = errorCode(error) ?? "";
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return failure(
      "other",
      t(`The certificate of ${host} is not trusted (${code}).`, `${host} 的证书不受信任（${code}）。`),
      t(
        "Name your organisation's CA file in NODE_EXTRA_CA_CERTS.",
        "可在 NODE_EXTRA_CA_CERTS 中指定所在机构的 CA 文件。",
      ),
    );
  }
  if (UNREACHABLE.test(code) || !code) {
    const cause = code || describeError(error.cause ?? error);
    return failure("other", t(`Cannot reach ${host} (${cause}).`, `无法连接 ${host}（${cause}）。`), hint, 2);
  }
  return failure("other", t(`The connection to ${host} broke.`, `与 ${host} 的连接中断。`), hint, ALWAYS);
}

function requestFault({ status, errorCode: code }: APIError, said: string): ModelFault {
  if (/bound to a different conversation|signature.*thinking|thinking.*(signature|modified)/is.test(said)) {
    return "thinkingRejected";
  }
  if (/\bimages?\b|media_type/i.test(said) || /^(image|media)_/.test(code ?? "")) return "imageRejected";
  return status === 413 || TOO_LONG.test(said) ? "tooLong" : "other";
}

/** An error inside a stream has no status of its own. */
const STATUS_OF_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  rate_limit_error: 429,
  overloaded_error: 529,
};

function statusFailure(error: APIError, route: Route): Failure {
  const status = error.status ?? STATUS_OF_TYPE[error.type ?? ""] ?? 500;
  const { host } = route.endpoint.url;
  const text = typeof error.apiMessage === "string" ? error.apiMessage : error.message.replace(/^\d+ /, "");
  // Some gateways repeat the key in their message.
  const said = oneLine(route.key ? text.replaceAll(route.key.value, "***") : text, 400);
  const message = t(`${host} answered ${status}: ${said}`, `${host} 返回 ${status}：${said}`);
  const later = t("Try again in a while, or choose another model with /model.", "请稍后重试，或用 /model 换一个模型。");

  if (status === 401) {
    return failure(
      "auth",
      t(`${host} rejected the API key: ${said}`, `${host} 拒绝了 API 密钥：${said}`),
      keyHint(route),
    );
  }
  if (status === 402 || /spend_limit|budget/.test(error.errorCode ?? "") || /credit balance/i.test(said)) {
    return failure("other", message, t("Check the account's credit and spend limits.", "请检查账户的余额和消费上限。"));
  }
  if (status === 403) {
    const hint = t(
      "Check that this key may use this model from your region. Behind a proxy, set HTTPS_PROXY.",
      "请确认该密钥可以在你所在的地区使用此模型。如需使用代理，请设置 HTTPS_PROXY。",
    );
    return failure("other", message, hint);
  }
  if (status === 404 && /model/i.test(said)) {
    return failure("other", message, t("Choose a model with /model or --model.", "请用 /model 或 --model 选择模型。"));
  }
  if (status < 400 || [404, 405, 407].includes(status)) return failure("other", message, addressHint(route));
  if (status >= 500 || [408, 409, 429].includes(status)) return failure("other", message, later, ALWAYS);

  const fault = requestFault(error, said);
  if (fault === "tooLong") {
    return failure(fault, message, t("Use /compact, /rewind or /clear.", "请使用 /compact、/rewind 或 /clear。"));
  }
  if (/retention/i.test(said)) {
    return failure(
      fault,
      message,
      t("Try /model opus-5-5, which lacks this rule.", "可改用 /model opus-5-5，它没有这项要求。"),
    );
  }
  const hint = t(
    "If it happens again, /rewind to before this prompt, or try another model.",
    "如果再次出现，请用 /rewind 回退到这条提示词之前，或换一个模型。",
  );
  return failure(fault, message, hint);
}

function askedWait(headers: APIError["headers"]): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const waits = [Number(headers?.get("retry-after-ms")), Number(after) * 1000, Date.parse(after) - Date.now()];
  return waits.find((ms) => ms > 0);
}

/** What to tell the user about a failed attempt, and whether to try again. Undefined for a fault of our own. */
export function judgeFailure(error: unknown, route: Route): Failure | undefined {
  if (error instanceof APIError && !(error instanceof APIConnectionError)) {
    const judged = statusFailure(error, route);
    const advice = error.headers?.get("x-should-retry");
    const retries = advice === "false" ? 0 : advice === "true" ? ALWAYS : judged.retries;
    return { error: judged.error, retries, waitMs: askedWait(error.headers) };
  }
  if (error instanceof SyntaxError)
    return connectionFailure(new BrokenReplyError("an event was not valid JSON"), route);
  const fromNetwork =
    error instanceof APIConnectionError ||
    error instanceof BrokenReplyError ||
    (error instanceof Error &&
      /^(ECONNRESET|EPIPE|ETIMEDOUT|ERR_STREAM_PREMATURE_CLOSE|HPE_)/.test(errorCode(error) ?? ""));
  return fromNetwork ? connectionFailure(error, route) : undefined;
}
