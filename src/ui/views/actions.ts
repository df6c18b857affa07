import type { ActionInfo } from "../component.ts";

function action(id: string, en: string, zh: string, short?: [en: string, zh: string]): ActionInfo {
  return { id, title: { en, zh }, ...(short && { short: { en: short[0], zh: short[1] } }) };
}

export const actions: ActionInfo[] = [
  action("list.up", "Previous row", "上一行"),
  action("list.down", "Next row", "下一行"),
  action("list.pageUp", "A page of rows up", "列表上翻一页"),
  action("list.pageDown", "A page of rows down", "列表下翻一页"),
  action("list.first", "First row", "第一行"),
  action("list.last", "Last row", "最后一行"),
  action("list.expand", "Expand the row", "展开此行", ["expand", "展开"]),
  action("list.collapse", "Collapse the row, or go to its parent", "折叠此行，或回到上一级", ["collapse", "折叠"]),
  action("list.toggle", "Expand or collapse the row", "展开或折叠此行"),
  action("list.tick", "Tick or untick the row", "勾选或取消勾选", ["tick", "勾选"]),
  action("list.tickAll", "Tick or untick every row", "全选或全不选", ["all", "全选"]),
  action("page.up", "Scroll up", "向上滚动"),
  action("page.down", "Scroll down", "向下滚动"),
  action("page.pageUp", "Scroll a page up", "上翻一页"),
  action("page.pageDown", "Scroll a page down", "下翻一页", ["scroll", "滚动"]),
  action("page.top", "Scroll to the top", "滚动到顶部"),
  action("page.bottom", "Scroll to the end", "滚动到底部"),
  action("page.sideBySide", "Show the diff side by side or unified", "切换并排或统一差异视图", [
    "split/unified",
    "并排/统一",
  ]),
  action("page.copy", "Copy the page", "复制此页", ["copy", "复制"]),
  action("page.find", "Search the page", "在此页中查找", ["find", "查找"]),
  action("page.findNext", "Go to the next match", "跳到下一个匹配", ["next", "下一个"]),
  action("page.findPrevious", "Go to the previous match", "跳到上一个匹配"),
  action("preview.zoom", "Give the preview the whole screen, or go back", "全屏查看预览，或返回", ["zoom", "放大"]),
  action("dialog.accept", "Confirm", "确认", ["confirm", "确认"]),
  action("dialog.cancel", "Cancel or close", "取消或关闭", ["close", "关闭"]),
  action("dialog.newline", "Start a new line of the answer", "在回答中换行", ["new line", "换行"]),
  action("dialog.focus", "Answer the question that waits", "回答等待中的问题", ["answer", "回答"]),
  action("dialog.leave", "Leave the question waiting and go back to the draft", "暂不回答，回到草稿"),
  action("approval.once", "Allow the call once", "允许一次", ["allow", "允许"]),
  action("approval.session", "Allow such calls for this session", "本会话内允许此类调用"),
  action("approval.always", "Always allow such calls", "始终允许此类调用"),
  action("approval.explain", "Refuse, and say what to do instead", "拒绝并说明该怎么做"),
  action("approval.refuse", "Refuse, and stop the turn", "拒绝并结束本轮", ["refuse", "拒绝"]),
  action("panel.leave", "Leave the side panel", "离开侧栏", ["back", "返回"]),
];
