import { report, reportCall } from "./report.mjs";

export default function (pi) {
  pi.on("session_start", () => report("start", { event: "started" }));
  pi.on("message_end", ({ message }, context) => {
    if (message.role === "user") {
      report("prompt", { event: "prompted", session: context.sessionManager.getSessionFile() });
    } else if (message.role === "assistant") {
      report("usage", { event: "usage", message: { ...message, content: [] } });
    }
  });
  for (const [name, event] of [["tool_call", "call"], ["tool_result", "called"]]) {
    pi.on(name, async (tool) => { await reportCall(event, tool.toolName, tool.input, tool.toolCallId); });
  }
  pi.on("agent_end", ({ messages }) => {
    report("end", { event: "ended", message: messages.findLast(({ role }) => role === "assistant") });
  });
}
