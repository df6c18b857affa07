import { blocksOf, canonical, digest, isThinking, newHash, turnsOf, type WireBody } from "./request.ts";

// A signature is `<prefix>.<previous>.<own>`: a hash of all that came before apart from thinking, the `own` part
// of the thinking block before it, and a hash of its text. It needs no state, so it holds across servers.

function ownPart(prefix: string, previous: string, thinking: string) {
  return digest(newHash().update(`${prefix}${previous}${thinking}`));
}

/** Checks the thinking in a request, and gives a function that signs the thinking of its reply. */
export function checkThinking(body: WireBody): { problem?: string; sign(thinking: string): string } {
  const hash = newHash().update(canonical([body.tools ?? [], blocksOf(body.system)]));
  let last: string | undefined;
  let problem: string | undefined;
  for (const [index, turn] of turnsOf(body).entries()) {
    const before = turn.content.some(isThinking) ? digest(hash) : "";
    for (const block of turn.content) {
      if (!isThinking(block)) hash.update(turn.role + canonical(block));
      if (block.type !== "thinking") continue;
      const [prefix = "", previous = "", own] = (block.signature ?? "").split(".");
      if (own !== ownPart(prefix, previous, block.thinking ?? "")) {
        problem ??= `messages.${index}: Invalid \`signature\` in \`thinking\` block`;
      } else if (prefix !== before || (last !== undefined && previous !== last)) {
        problem ??= `messages.${index}: this \`thinking\` block is bound to a different conversation`;
      }
      last = own;
    }
  }
  const prefix = digest(hash);
  return {
    problem,
    sign(thinking) {
      const previous = last ?? "first";
      last = ownPart(prefix, previous, thinking);
      return `${prefix}.${previous}.${last}`;
    },
  };
}
