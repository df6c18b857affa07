import { isAbsolute, join } from "node:path";
import type { SettingsStore } from "../config/store.ts";
import { t } from "../i18n.ts";
import { Signal } from "../signal.ts";
import { judgeFile } from "./judge-file.ts";
import { judgeName, judgeUrl } from "./judge-name.ts";
import { Places } from "./places.ts";
import { type ActiveRule, byMode, byRule, Policy, refuseInPlan, refuseParent, strictest, target } from "./policy.ts";
import { isRule, namesTool, parseRule } from "./rule.ts";
import type { PermissionMode, PermissionRequest, Verdict } from "./types.ts";

export interface GateOptions {
  workspace(): string;
  /** The folders that this branch's own folder stands in for. Empty for a session that works in the project itself. */
  parentFolders(): readonly string[];
  home: string;
  projectRoot: string;
  settings: SettingsStore;
  /** Settings files and plugins outside the usual places, such as those of `--settings` and `--plugin-dir`. */
  protectedPaths?: readonly string[];
  mode?: PermissionMode | undefined;
  /** For a subagent, which shares its parent's grants and follows its mode. */
  parent?: PermissionGate | undefined;
}

/** Decides whether one session's tool calls run, ask or are refused. */
export class PermissionGate {
  /** The mode or the session's grants changed. */
  readonly changed = new Signal();
  readonly #options: GateOptions;
  readonly #grants: Set<string>;
  #mode: PermissionMode;

  constructor(options: GateOptions) {
    this.#options = options;
    this.#grants = options.parent ? options.parent.#grants : new Set();
    this.#mode = options.mode ?? options.settings.current.permissions.defaultMode;
  }

  get mode(): PermissionMode {
    return this.#options.parent?.mode ?? this.#mode;
  }

  set mode(mode: PermissionMode) {
    if (this.#options.parent) this.#options.parent.mode = mode;
    this.#mode = mode;
    this.changed.emit();
  }

  /** Every rule in force. Throws if a deny or ask rule cannot be read, since going on would ignore it. */
  rules(): ActiveRule[] {
    const saved = (["deny", "ask", "allow"] as const).flatMap((decision) =>
      this.#options.settings
        .rules(decision)
        .filter(({ rule }) => decision !== "allow" || isRule(rule))
        .map(({ rule, ...origin }) => ({ ...parseRule(rule), decision, origin })),
    );
    const granted = [...this.#grants].map((rule): ActiveRule => {
      return { ...parseRule(rule), decision: "allow", origin: undefined };
    });
    return [...saved, ...granted];
  }

  /** Allows these until the session closes, or saves them in the project's local settings. */
  async grant(rules: readonly string[], lasting: "session" | "always"): Promise<void> {
    const texts = rules.map((rule) => parseRule(rule).text);
    if (lasting === "always") await this.#options.settings.append("permissions.allow", texts, "local");
    else for (const text of texts) this.#grants.add(text);
    this.changed.emit();
  }

  /** Takes back a grant that was made for this session. */
  revoke(rule: string): void {
    this.#grants.delete(rule);
    this.changed.emit();
  }

  /** Judges a command for nothing, so that a real one finds the parser loaded and compiled. */
  async prepare(): Promise<void> {
    await judgeCommand(await this.#policy(), "Bash", "cd . && grep -n 'a b' \"$PWD\" | tail -1 > /dev/null");
  }

  async judge(request: PermissionRequest): Promise<Verdict> {
    return judgeBy(await this.#policy(), request);
  }

  /** Whether a rule is about this call, by the generous reading that a deny rule gets. It decides nothing. */
  async matches(text: string, request: PermissionRequest): Promise<boolean> {
    const rule: ActiveRule = { ...parseRule(text), decision: "deny", origin: undefined };
    const { tool, access } = request;
    const use = tool.effect === "read" ? "Read" : "Edit";
    if (!namesTool(rule, tool.name) && !(access?.kind === "files" && rule.tool === use)) return false;
    return (await judgeBy(await this.#policy([rule], "bypassPermissions"), request)).decision !== "allow";
  }

  /** What stands once plugins have had their say: `dontAsk` mode refuses what would ask. */
  finalVerdict(verdict: Verdict): Verdict {
    if (verdict.decision !== "ask" || this.mode !== "dontAsk") return verdict;
    return {
      decision: "deny",
      reason: `${verdict.reason} ${t("dontAsk mode refuses it.", "dontAsk 模式已将其拒绝。")}`,
    };
  }

  /**
   * For a search that has been allowed to start at `root`: whether it may show a file that it finds there,
   * without following links. Deny rules hide files, and so do ask rules that the user has not just answered.
   */
  async readFilter(tool: string, root: string): Promise<(path: string) => boolean> {
    const policy = await this.#policy();
    const start = target(root);
    const unanswered = policy.rules("ask", "Read", tool).filter((rule) => !policy.covers(rule, start));
    const hiding = [...policy.rules("deny", "Read", tool), ...unanswered];
    const hidesOwnData = !policy.places.isOwnData(start.real);
    return (path) => {
      const file = { path, real: start.real === start.path ? path : join(start.real, path.slice(start.path.length)) };
      return !(hidesOwnData && policy.places.isOwnData(file.real)) && !hiding.some((rule) => policy.covers(rule, file));
    };
  }

  async #policy(rules = this.rules(), mode = this.mode): Promise<Policy> {
    const { workspace, parentFolders, home, projectRoot, settings, protectedPaths = [] } = this.#options;
    const places = new Places({
      workspace: workspace(),
      parents: parentFolders().filter((folder) => folder !== workspace()),
      home,
      additional: settings.current.permissions.additionalDirectories,
      protected: [...protectedPaths, ...settings.userFiles],
    });
    const hasPathRules = rules.some((rule) => rule.specifier !== undefined && rule.tool !== "Bash");
    const patterns = hasPathRules ? await import("./path-pattern.ts") : undefined;
    return new Policy(mode, places, rules, ({ origin, decision }, specifier) => {
      const source = !origin || origin.folder === projectRoot ? places.workspace : origin.folder;
      const context = { workspace: places.workspace, source, restricts: decision !== "allow" };
      return patterns?.compilePathPattern(specifier, context) ?? (() => false);
    });
  }
}

async function judgeBy(policy: Policy, { tool, access }: PermissionRequest): Promise<Verdict> {
  const denied = policy.rules("deny", tool.name).find((rule) => rule.specifier === undefined);
  if (denied) return byRule(denied);
  if (access?.kind === "command") return judgeCommand(policy, tool.name, access.command);
  if (policy.mode === "plan" && tool.effect !== "read" && !tool.readOnlyHint) return refuseInPlan();
  if (access?.kind === "url") return judgeUrl(policy, tool.name, access.url);
  if (access?.kind !== "files") return judgeName(policy, tool, access?.name);

  const use = tool.effect === "read" ? "Read" : "Edit";
  const verdicts = access.paths.map((path) => {
    const file = target(isAbsolute(path) ? path : `${policy.places.workspace}/${path}`);
    const parent = use === "Edit" ? policy.places.parentHolding(file.real) : undefined;
    return parent ? refuseParent(policy, parent) : judgeFile(policy, use, file, tool.name);
  });
  // What may run anything is not vouched for by the files that it names.
  const [first = judgeName(policy, tool, undefined), ...others] = verdicts;
  return strictest(first, ...others, ...(tool.effect === "exec" ? [judgeName(policy, tool, undefined)] : []));
}

/** Loads the shell parser only if its answer could matter. */
async function judgeCommand(policy: Policy, tool: string, command: string): Promise<Verdict> {
  const parent = policy.places.parentNamedIn(command);
  if (parent) return refuseParent(policy, parent);
  const tools = [tool, "Bash", "Read", "Edit"];
  const restricted = policy.rules("deny", ...tools).length + policy.rules("ask", ...tools).length > 0;
  if (policy.mode === "bypassPermissions" && !restricted) return byMode(policy.mode);
  return (await import("./judge-command.ts")).judgeCommand(policy, tool, command);
}
