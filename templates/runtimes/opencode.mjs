import { report, reportCall } from "./report.mjs";

export const Supervisor = async () => {
  const children = new Set(); // the sessions of subagents
  const models = new Map();
  let said = "", error = null, busy = false;
  report("start", { event: "started" });
  return {
    "chat.message": async ({ sessionID }) => {
      if (children.has(sessionID)) return;
      [said, error, busy] = ["", null, true];
      report("prompt", { event: "prompted", session: sessionID });
    },
    "tool.execute.before": async ({ tool, callID }, { args }) => { await reportCall("call", tool, args, callID); },
    "tool.execute.after": async ({ tool, callID, args }) => { await reportCall("called", tool, args, callID); },
    event: async ({ event: { type, properties } }) => {
      const { info, part } = properties;
      if (type === "session.created" && info.parentID) children.add(info.id);
      if (type === "message.updated" && info.role === "assistant") models.set(info.id, info.modelID);
      if (part?.type === "step-finish") {
        report("usage", { event: "usage", step: part, model: models.get(part.messageID) });
      }
      if (children.has(properties.sessionID ?? part?.sessionID)) return;
      if (part?.type === "step-start") said = "";
      if (part?.type === "text" && models.has(part.messageID)) said = part.text;
      if (type === "session.error") error = properties.error;
      if (type === "session.idle" && busy) {
        busy = false;
        report("end", { event: "ended", text: said, error });
      }
    },
  };
};
