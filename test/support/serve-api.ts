import { type ApiRequest, ApiServer, call, failure, type Reply } from "./api-server.ts";

// The loopback API for trying Timeloom by hand: `node test/support/serve-api.ts [port]`.
// A prompt scripts its own reply. Its parts, separated by ";;", are played one per request:
//   bash <command> · write <path> <text> · read <path> · edit <path> <old> <new> · tool <Name> <json>
//   say <markdown, with \n> · stream <deltas> · fail <status> · drop · stall

function play(part: string): Reply {
  const [verb = "", first = "", ...others] = part.trim().split(" ");
  const rest = others.join(" ").replaceAll("\\n", "\n");
  const all = `${first} ${rest}`.trim().replaceAll("\\n", "\n");
  switch (verb) {
    case "bash":
      return call("Bash", { command: all }, "I will run it.");
    case "write":
      return call("Write", { file_path: first, content: `${rest}\n` }, "I will write the file.");
    case "read":
      return call("Read", { file_path: first });
    case "edit":
      return call("Edit", { file_path: first, old_string: others[0], new_string: others.slice(1).join(" ") });
    case "tool":
      return call(first, JSON.parse(others.join(" ")));
    case "say":
      return { text: all, pace: 10 };
    case "stream":
      return {
        text: Array.from({ length: Number(first) }, (_, n) => `词${n}${n % 40 === 39 ? "\n\n" : " "}`),
        pace: 5,
      };
    case "fail":
      return failure(Number(first), "Scripted failure", { "retry-after-ms": "3000" });
    case "drop":
    case "stall":
      return { text: "This reply will not fin", fault: verb };
    default:
      return { thinking: "The prompt holds no script.", text: `You said: **${part.trim()}**`, pace: 10 };
  }
}

function answer({ prompt, body }: ApiRequest): Reply {
  const asked = body.messages.findLastIndex(
    ({ role, content }) => role === "user" && (typeof content === "string" || content.some(({ text }) => text)),
  );
  const played = body.messages.slice(asked).filter(({ role }) => role === "assistant").length;
  // The program puts its own notes in tags around what was typed.
  const typed = prompt.replace(/<([\w-]+)[^>]*>.*?<\/\1>/gs, "").trim() || "nothing";
  const part = typed.split("\n").at(-1)?.split(";;")[played];
  return part ? play(part) : { text: "Done. 完成了。" };
}

const api = await ApiServer.start({ port: Number(process.argv[2] ?? 0), fallback: answer });
console.log(`export ANTHROPIC_BASE_URL=${api.url} ANTHROPIC_API_KEY=${api.env.ANTHROPIC_API_KEY}`);
for (let count = 1; ; count++) {
  const { rejected } = await api.request(count);
  if (rejected) console.error(`Request ${count} was rejected: ${rejected}`);
}
