import { t } from "../src/core/i18n.ts";
import { call, type Step } from "../test/support/api-server.ts";

// The project in the screenshot, and what the scripted model does to it. The tools and the tests really run.

export interface Turn {
  prompt: string;
  steps: Step[];
  /** The last line of its last reply. */
  ends: string;
}

export const FILES = {
  "package.json": JSON.stringify({ name: "shop", type: "module", scripts: { test: "node --test" } }),
  "src/pay.js":
    'export function pay(order, send = fetch) {\n  return send("/pay", { method: "POST", body: order });\n}\n',
};

const RETRY = `import { setTimeout as sleep } from "node:timers/promises";

export async function retry(send, max = 2) {
  for (let n = 1; ; n++) {
    const res = await send();
    if (res.ok || n > max) return res;
    await sleep(100);
  }
}
`;

const TEST = `import assert from "node:assert";
import test from "node:test";
import { pay } from "../src/pay.js";

test("a 503 is retried", async () => {
  const statuses = [503, 200];
  const send = async () => new Response("", { status: statuses.shift() });
  assert.equal((await pay("order", send)).status, 200);
});
`;

const write = (file_path: string, content: string): Step => call("Write", { file_path, content });
const edit = (file_path: string, old_string: string, new_string: string): Step =>
  call("Edit", { file_path, old_string, new_string });
const npmTest = call("Bash", { command: "npm test" });

function turn(prompt: string, calls: Step[], ...reply: string[]): Turn {
  return { prompt, steps: [...calls, reply.join("\n\n")], ends: reply.at(-1) ?? "" };
}

export function story(): Record<"earlier" | "retry" | "test" | "abandoned" | "left" | "right", Turn> {
  return {
    earlier: turn(t("explain checkout", "讲讲结账流程"), [], t("It posts the order.", "它会提交订单。")),
    retry: turn(
      t("retry failed payments", "支付失败时重试"),
      [
        write("src/retry.js", RETRY),
        call("Read", { file_path: "src/pay.js" }),
        write(
          "src/pay.js",
          'import { retry } from "./retry.js";\n\nexport function pay(order, send = fetch) {\n  return retry(() => send("/pay", { method: "POST", body: order }));\n}\n',
        ),
      ],
      t("A payment now gets three tries.", "每笔支付现在最多尝试三次。"),
    ),
    test: turn(
      t("cover it with a test", "补一个测试"),
      [write("test/pay.test.js", TEST), npmTest],
      t("The test passes.", "测试通过。"),
    ),
    abandoned: turn(
      t("tidy up the project", "整理一下项目"),
      [call("Bash", { command: "rm -r test" })],
      t("I removed the test folder.", "我删掉了 test 文件夹。"),
    ),
    left: turn(
      t("back off exponentially", "改成指数退避"),
      [edit("src/retry.js", "sleep(100)", "sleep(100 * 2 ** n)"), npmTest],
      t("The wait now **doubles** with each try:", "每次重试的等待时间都会**翻倍**："),
      t(
        "| Try | Waits | In all |\n|--|--:|--:|\n| 2 | 200 ms | 0.2 s |\n| 3 | 400 ms | 0.6 s |",
        "| 次数 | 等待 | 累计 |\n|--|--:|--:|\n| 2 | 200 ms | 0.2 s |\n| 3 | 400 ms | 0.6 s |",
      ),
      t("The test still passes.", "测试仍然通过。"),
    ),
    right: turn(
      t("follow Retry-After instead", "改为遵循 Retry-After"),
      [
        edit("src/retry.js", "export async", 'const HEADER = "retry-after";\n\nexport async'),
        edit(
          "src/retry.js",
          "await sleep(100);",
          "const s = res.headers.get(HEADER);\n    await sleep(s ? s * 1000 : 100);",
        ),
        npmTest,
      ],
      t("The server now sets the pace:", "现在由服务器决定等多久："),
      '```js\nnew Response("busy", {\n  status: 503,\n  headers: { "retry-after": "2" },\n});\n```',
      t("That reply waits two seconds.", "收到这样的响应会等待两秒。"),
    ),
  };
}
