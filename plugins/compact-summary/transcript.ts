import { type Message, textTokens } from "timeloom/plugin";

const TOOL_TEXT_LENGTH = 1500;

function trimmed(text: string): string {
  if (text.length <= TOOL_TEXT_LENGTH) return text;
  return `${text.slice(0, TOOL_TEXT_LENGTH / 2)}\n[…]\n${text.slice(-TOOL_TEXT_LENGTH / 2)}`;
}

/** The conversation as plain text, an entry for each block, with tool input and output trimmed. */
export function transcriptEntries(messages: readonly Message[]): string[] {
  return messages.flatMap(({ role, content }) =>
    content.flatMap((block) => {
      if (block.type === "text") return [`[${role}] ${block.text}`];
      if (block.type === "image") return [`[${role}] (an image)`];
      if (block.type === "tool_use") return [`[call] ${block.name} ${trimmed(JSON.stringify(block.input))}`];
      if (block.type !== "tool_result") return [];
      const output = block.content.map((inner) => (inner.type === "text" ? inner.text : "(an image)")).join("\n");
      return [`[${block.is_error ? "error" : "result"}] ${trimmed(output)}`];
    }),
  );
}

/** The first piece of about `tokens`, and the entries left. An entry that is longer than a piece is split. */
export function takePiece(entries: readonly string[], tokens: number): { piece: string; rest: string[] } {
  let used = 0;
  const over = entries.findIndex((entry) => {
    used += textTokens(entry);
    return used > tokens;
  });
  const [first = "", ...others] = entries;
  // No character is more than one token by this estimate.
  if (over === 0) return { piece: first.slice(0, tokens), rest: [first.slice(tokens), ...others] };
  const count = over < 0 ? entries.length : over;
  return { piece: entries.slice(0, count).join("\n\n"), rest: entries.slice(count) };
}
