import { t } from "./i18n.ts";

// How numbers, times and titles are written wherever the user sees them.

export function formatCost(dollars: number): string {
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2)}`;
}

export function formatTokens(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_950 ? `${Number((count / 1000).toFixed(1))}k` : `${Number((count / 1e6).toFixed(2))}M`;
}

export function formatBytes(bytes: number): string {
  const unit = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** unit).toFixed(1))} ${["B", "KB", "MB", "GB"][unit]}`;
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return t(`${seconds}s`, `${seconds}秒`);
  return t(`${Math.floor(seconds / 60)}m ${seconds % 60}s`, `${Math.floor(seconds / 60)}分${seconds % 60}秒`);
}

export function formatAge(at: number, now = Date.now()): string {
  const minutes = Math.floor((now - at) / 60_000);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (days > 0) return t(`${days}d ago`, `${days}天前`);
  if (hours > 0) return t(`${hours}h ago`, `${hours}小时前`);
  return minutes > 0 ? t(`${minutes}m ago`, `${minutes}分钟前`) : t("just now", "刚刚");
}

/** The start of `text` on one line, at most `length` characters long. */
export function oneLine(text: string, length = 200): string {
  const line = text
    .trimStart()
    .slice(0, length * 4)
    .replace(/\s+/g, " ")
    .trimEnd()
    .toWellFormed();
  if (line.length <= length) return line;
  const characters = [...line];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}
