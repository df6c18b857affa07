import { parentPort, workerData } from "node:worker_threads";
import Turndown from "turndown";

parentPort?.postMessage(converter().turndown(String(workerData)));

function converter(): Turndown {
  const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced" });
  // The model copies names from the page, and `max\_size` is not the name.
  turndown.escape = (text) => text;
  return (
    turndown
      .remove(["noscript", "template"])
      .addRule("image", { filter: "img", replacement: () => "" })
      // The library fences only <pre><code>, and makes a paragraph of each cell of a table.
      .addRule("bare code", {
        filter: (node) => node.nodeName === "PRE" && node.firstChild?.nodeName !== "CODE",
        replacement: (code) => `\n\n\`\`\`\n${code.trimEnd()}\n\`\`\`\n\n`,
      })
      .addRule("cell", { filter: ["td", "th"], replacement: (cell) => ` ${cell.trim()} |` })
      .addRule("row", { filter: "tr", replacement: (cells) => `\n|${cells}\n` })
  );
}
