import { spawn, spawnSync } from "node:child_process";

const script = `${process.env.SUPERVISOR_RUN}/report`;
const stdio = ["pipe", "ignore", "ignore"];

// It blocks, so that reports arrive in order and none is lost when the agent exits.
export function report(moment, payload) {
  spawnSync("/bin/sh", [script, moment], { stdio, input: JSON.stringify(payload) });
}

// The keeper may hold a tool call for a moment, while the window must go on taking input.
export function reportCall(event, tool, args, id) {
  return new Promise((resolve) => {
    const child = spawn("/bin/sh", [script, event], { stdio }).on("exit", resolve).on("error", resolve);
    child.stdin.on("error", resolve).end(JSON.stringify({ event, tool, arguments: args, id }));
  });
}
