import type { ActionInfo } from "../../component.ts";

export const actions: readonly ActionInfo[] = [
  { id: "chat.submit", title: { en: "Send the prompt", zh: "发送提示词" }, short: { en: "send", zh: "发送" } },
  {
    id: "chat.interrupt",
    title: { en: "Interrupt the agent", zh: "中断运行" },
    short: { en: "interrupt", zh: "中断" },
  },
  {
    id: "chat.clear",
    title: { en: "Clear the draft, keeping it in the history", zh: "清空草稿（仍保留在历史中）" },
    short: { en: "clear", zh: "清空" },
  },
  {
    id: "chat.takeBack",
    title: { en: "Take queued prompts back into the input", zh: "把排队的提示词取回输入框" },
    short: { en: "edit queue", zh: "修改队列" },
  },
  { id: "chat.slash", title: { en: "Start a slash command", zh: "开始输入斜杠命令" } },
  { id: "chat.older", title: { en: "Recall an earlier prompt", zh: "调出更早的提示词" } },
  { id: "chat.newer", title: { en: "Recall a later prompt", zh: "调出较新的提示词" } },
  {
    id: "chat.history",
    title: { en: "Search earlier prompts", zh: "搜索输入历史" },
    short: { en: "history", zh: "历史" },
  },
  {
    id: "chat.editor",
    title: { en: "Edit the draft in $EDITOR", zh: "在 $EDITOR 中编辑草稿" },
    short: { en: "editor", zh: "编辑器" },
  },
  { id: "chat.pageUp", title: { en: "Scroll the conversation a page up", zh: "对话上翻一页" } },
  { id: "chat.pageDown", title: { en: "Scroll the conversation a page down", zh: "对话下翻一页" } },
  { id: "chat.top", title: { en: "Scroll to the start of the conversation", zh: "滚动到对话开头" } },
  {
    id: "chat.bottom",
    title: { en: "Scroll to the end of the conversation", zh: "滚动到对话末尾" },
    short: { en: "end", zh: "末尾" },
  },
  { id: "chat.previousPrompt", title: { en: "Scroll to the previous prompt", zh: "滚动到上一条提示词" } },
  { id: "chat.nextPrompt", title: { en: "Scroll to the next prompt", zh: "滚动到下一条提示词" } },
  {
    id: "chat.expand",
    title: { en: "Expand or fold all tool calls and thinking", zh: "展开或折叠全部工具调用和思考" },
    short: { en: "expand", zh: "展开" },
  },
  {
    id: "chat.pick",
    title: { en: "Pick a message to expand or copy", zh: "选取一条消息以展开或复制" },
    short: { en: "pick", zh: "选取" },
  },
  { id: "find", title: { en: "Search this conversation", zh: "在对话中查找" }, short: { en: "find", zh: "查找" } },
  { id: "copy", title: { en: "Copy the last reply or one of its code blocks", zh: "复制上一条回复或其中的代码块" } },
  { id: "output", title: { en: "Show the whole of the last output that was cut", zh: "查看最近一次被截断的完整输出" } },
  { id: "completion.previous", title: { en: "Previous suggestion", zh: "上一个候选" } },
  { id: "completion.next", title: { en: "Next suggestion", zh: "下一个候选" } },
  {
    id: "completion.accept",
    title: { en: "Insert the suggestion", zh: "填入候选" },
    short: { en: "complete", zh: "补全" },
  },
  {
    id: "completion.choose",
    title: { en: "Insert the suggestion, and run it if it is a command", zh: "填入候选，若是命令则运行" },
    short: { en: "choose", zh: "选择" },
  },
  {
    id: "completion.close",
    title: { en: "Close the suggestions", zh: "关闭候选列表" },
    short: { en: "close", zh: "关闭" },
  },
  {
    id: "history.older",
    title: { en: "Next match in the history", zh: "历史中的下一个匹配" },
    short: { en: "older", zh: "更早" },
  },
  { id: "history.newer", title: { en: "Previous match in the history", zh: "历史中的上一个匹配" } },
  {
    id: "history.accept",
    title: { en: "Put the match in the input", zh: "把匹配项放入输入框" },
    short: { en: "use", zh: "使用" },
  },
  {
    id: "history.close",
    title: { en: "Close the history search", zh: "关闭历史搜索" },
    short: { en: "close", zh: "关闭" },
  },
  {
    id: "find.older",
    title: { en: "Go to the match above", zh: "跳到上方的匹配" },
    short: { en: "older", zh: "更早" },
  },
  {
    id: "find.newer",
    title: { en: "Go to the match below", zh: "跳到下方的匹配" },
    short: { en: "newer", zh: "较新" },
  },
  { id: "find.close", title: { en: "Close the search", zh: "关闭查找" }, short: { en: "close", zh: "关闭" } },
  { id: "message.previous", title: { en: "Pick the message above", zh: "选取上一条消息" } },
  { id: "message.next", title: { en: "Pick the message below", zh: "选取下一条消息" } },
  {
    id: "message.toggle",
    title: { en: "Expand or fold the message", zh: "展开或折叠这条消息" },
    short: { en: "expand", zh: "展开" },
  },
  {
    id: "message.copy",
    title: { en: "Copy the message as it was written", zh: "复制消息原文" },
    short: { en: "copy", zh: "复制" },
  },
  {
    id: "message.copyCode",
    title: { en: "Copy a code block of the message", zh: "复制消息中的代码块" },
    short: { en: "copy code", zh: "复制代码" },
  },
  {
    id: "message.output",
    title: { en: "Show the whole of an output that was cut", zh: "查看被截断的完整输出" },
    short: { en: "whole output", zh: "完整输出" },
  },
  { id: "message.leave", title: { en: "Go back to the input", zh: "回到输入框" }, short: { en: "back", zh: "返回" } },
];
