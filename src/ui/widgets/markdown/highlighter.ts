import type { Emitter, LanguageFn } from "highlight.js";
import hljs from "highlight.js/lib/core";
import { type Line, type Span, span } from "../../text/line.ts";
import type { Style } from "../../theme/styles.ts";

const SCOPES: [Style, string][] = [
  ["keyword", "keyword doctag name selector-tag template-tag variable.language section"],
  ["string", "string regexp link code"],
  ["number", "number literal symbol bullet variable.constant char.escape"],
  ["comment", "comment quote"],
  ["function", "title built_in selector-id selector-class selector-pseudo"],
  ["type", "type title.class meta"],
  ["property", "attr attribute property variable template-variable subst selector-attr"],
  ["added", "addition"],
  ["removed", "deletion"],
  ["bold", "strong"],
  ["italic", "emphasis"],
];
const STYLES = new Map(SCOPES.flatMap(([style, scopes]) => scopes.split(" ").map((scope) => [scope, style] as const)));

function styleOf(scope: string): Style | undefined {
  const dot = scope.lastIndexOf(".");
  return STYLES.get(scope) ?? (dot < 0 ? undefined : styleOf(scope.slice(0, dot)));
}

/** Collects styled spans, where highlight.js would build HTML. */
class SpanEmitter implements Emitter {
  readonly spans: Span[] = [];
  readonly #styles: (Style | undefined)[] = [];

  addText(text: string): void {
    if (text) this.spans.push(span(text, this.#styles.at(-1)));
  }

  startScope(scope: string): void {
    this.#styles.push(styleOf(scope) ?? this.#styles.at(-1));
  }

  endScope(): void {
    this.#styles.pop();
  }

  // highlight.js calls these two as well, though its Emitter type leaves them out.
  openNode = this.startScope;
  closeNode = this.endScope;

  __addSublanguage(inner: Emitter): void {
    if (inner instanceof SpanEmitter) this.spans.push(...inner.spans);
  }

  finalize(): void {
    this.#styles.length = 0;
  }

  toHTML(): string {
    return "";
  }
}

hljs.configure({ __emitter: SpanEmitter });

export function register(name: string, definition: LanguageFn): void {
  hljs.registerLanguage(name, definition);
}

export function colour(code: string, language: string): Line {
  const { _emitter: emitter, errorRaised } = hljs.highlight(code, { language, ignoreIllegals: true });
  return emitter instanceof SpanEmitter && !errorRaised ? emitter.spans : [span(code)];
}
