export interface Figure {
  unit?: "ms" | "MB" | "%" | "×";
  atMost?: number;
  atLeast?: number;
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The samples of one scenario at one size. */
export class Results {
  readonly rows = new Map<string, Figure & { samples: number[] }>();
  failure: Error | undefined;

  add(measure: string, sample: number, figure: Figure = {}): void {
    this.rows.getOrInsert(measure, { ...figure, samples: [] }).samples.push(sample);
  }

  value(measure: string): number {
    return median(this.rows.get(measure)?.samples ?? []);
  }

  /** Adds a row that is one measure divided by another. */
  ratio(measure: string, of: string, to: string, goal: Figure = {}): void {
    this.add(measure, this.value(of) / this.value(to), { unit: "×", ...goal });
  }
}

function cell(results: Results, measure: string): string {
  const row = results.rows.get(measure);
  if (!row) return results.failure ? "FAILED" : "";
  const value = results.value(measure);
  const { unit = "ms" } = row;
  return value.toFixed(unit === "×" ? 2 : value < 20 ? 1 : 0) + (unit === "×" || unit === "%" ? unit : ` ${unit}`);
}

function verdict({ atMost, atLeast }: Figure, value: number): string {
  if (Number.isNaN(value)) return "";
  if (atMost !== undefined) return `≤ ${atMost}: ${value <= atMost ? "met" : "**missed**"}`;
  return atLeast === undefined ? "" : `≥ ${atLeast}: ${value >= atLeast ? "met" : "**missed**"}`;
}

export const TABLE_HEAD =
  "| Measure | Usual | Ten times | Growth | Goal, at ten times |\n| --- | --: | --: | --: | --- |";

/** One scenario's rows of the Markdown table. */
export function tableRows(title: string, sizes: string[], usual: Results, large: Results): string {
  const rows = [...new Map([...usual.rows, ...large.rows])].map(([measure, figure]) => {
    const growth = large.value(measure) / usual.value(measure);
    const grew = Number.isFinite(growth) && figure.unit !== "×" ? `${growth.toFixed(1)}×` : "";
    return [measure, cell(usual, measure), cell(large, measure), grew, verdict(figure, large.value(measure))];
  });
  const heads = [usual, large].map(({ failure }, n) => `**${sizes[n]}${failure ? ": FAILED" : ""}**`);
  return [[`**${title}**`, ...heads, "", ""], ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
