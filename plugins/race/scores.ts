import { formatCost, formatDuration, oneLine, type RichLine, statLine, type Tone, t } from "timeloom/plugin";
import { type Attempt, passed, type Race } from "./race.ts";

type Parts = Exclude<RichLine, string>;

function outcome(attempt: Attempt): { text: string; tone: Tone } {
  const { phase, check, branch } = attempt;
  if (phase === "working" && branch.status === "waiting")
    return { text: t("◆ waiting", "◆ 等待回答"), tone: "warning" };
  if (phase === "working") return { text: t("● working", "● 工作中"), tone: "accent" };
  if (phase === "checking") return { text: t("● checking", "● 检查中"), tone: "accent" };
  if (phase === "stopped") return { text: t("○ stopped", "○ 已停止"), tone: "muted" };
  if (phase === "failed") return { text: t("✗ error", "✗ 出错"), tone: "error" };
  if (!check) return { text: t("✓ done", "✓ 已完成"), tone: "success" };
  if (check.ended === "timeout") return { text: t("✗ check timed out", "✗ 检查超时"), tone: "error" };
  return passed(attempt)
    ? { text: t("✓ check passed", "✓ 检查通过"), tone: "success" }
    : { text: t("✗ check failed", "✗ 检查未通过"), tone: "error" };
}

export function scoreLabel(race: Race, attempt: Attempt): Parts {
  const { branch } = attempt;
  const won =
    race.winner === attempt ? [{ text: t("  ★ winner", "  ★ 胜出"), tone: "warning" as const, bold: true }] : [];
  return [{ text: branch.name, bold: true }, "  ", outcome(attempt), ...won];
}

export function scoreDetail({ stat, durationMs, branch }: Attempt): Parts {
  const changed = stat?.files === 0 ? [t("no changes", "无改动")] : stat ? statLine(stat) : [];
  const time = durationMs === undefined ? "" : formatDuration(durationMs);
  return [...changed, time.padStart(7), formatCost(branch.session.cost).padStart(9)];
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
