import { formatCost, formatDuration, oneLine, type RichLine, statLine, type Tone, t } from "timeloom/plugin";
import { type Attempt, passed, type Race } from "./race.ts";

type Parts = Exclude<RichLine, string>;

function outcome(attempt: Attempt): { text: string; tone: Tone } {
  const { phase, check, branch } = attempt;
  if (phase === "working" && branch.status === "waiting")
    return { text: t("◆ waiting", "◆ 等待回应"), tone: "warning" };
  if (phase === "working") return { text: t("● working", "● 运行中"), tone: "accent" };
  if (phase === "checking") return { text: t("● checking", "● 检查中"), tone: "accent" };
  if (phase === "stopped") return { text: t("○ stopped", "○ 已停止"), tone: "muted" };
  if (phase === "failed") return { text: t("✗ error", "✗ 出错"), tone: "error" };
  if (!check) return { text: t("✓ done", "✓ 已完成"), tone: "success" };
  if (check.ended === "timeout") return { text: t("✗ timed out", "✗ 超时"), tone: "error" };
  return passed(attempt)
    ? { text: t("✓ passed", "✓ 通过"), tone: "success" }
    : { text: t("✗ failed", "✗ 未通过"), tone: "error" };
}

export function scoreLabel(race: Race, attempt: Attempt): Parts {
  const { branch } = attempt;
  const gap = Math.max(...race.attempts.map((other) => other.branch.name.length)) + 1 - branch.name.length;
  const star = { text: race.winner === attempt ? "★ " : "  ", tone: "warning" } as const;
  return [star, { text: branch.name, bold: true }, " ".repeat(gap), outcome(attempt)];
}

export function scoreDetail({ stat, durationMs, branch }: Attempt): Parts {
  const changed = stat?.files === 0 ? [t("no changes", "无改动")] : stat ? statLine(stat, { withFiles: false }) : [];
  const time = durationMs === undefined ? "" : formatDuration(durationMs);
  return [...changed, ` ${time.padStart(3)} ${formatCost(branch.session.cost)}`];
}

export function verdict({ winner }: Race): string {
  if (winner) return t(`The race is over: ${winner.branch.name} won.`, `竞赛结束：${winner.branch.name} 胜出。`);
  return t("The race is over, and no attempt won.", "竞赛结束，没有尝试胜出。");
}

/** The scoreboard for a place without a screen. */
export function scoreText(race: Race): RichLine[] {
  const { winner, origin } = race;
  const rows = race.attempts.flatMap((attempt): RichLine[] => {
    const tools = attempt.refused.join(", ");
    return [
      [...scoreLabel(race, attempt), "  ", ...scoreDetail(attempt), `  ${attempt.branch.id}`],
      ...(attempt.phase === "failed" ? [`  ${oneLine(attempt.text)}`] : []),
      ...(tools
        ? [t(`  Not permitted: ${tools}. See --allowedTools.`, `  未获许可：${tools}。参见 --allowedTools。`)]
        : []),
    ];
  });
  return [...rows, "", verdict(race), ...(winner ? [`timeloom merge ${winner.branch.id} --session ${origin.id}`] : [])];
}

/** The scoreboard for programs. */
export function scoreData(race: Race): object {
  const attempts = race.attempts.map((attempt) => {
    const { branch, check } = attempt;
    return {
      session_id: branch.id,
      name: branch.name,
      model: branch.model,
      workspace: branch.workspace,
      status: attempt.phase,
      result: attempt.text,
      check: check ? { passed: passed(attempt), exit_code: check.exitCode ?? null, output: check.output } : null,
      ...attempt.stat,
      duration_ms: attempt.durationMs ?? null,
      total_cost_usd: branch.session.cost,
    };
  });
  return { session_id: race.origin.id, winner: race.winner?.branch.id ?? null, attempts };
}
