// opencode's hooks are JavaScript. This plugin puts its events to `setpoint hook` as Claude Code would.
import { spawnSync } from "node:child_process";

const LAUNCHER = "setpoint";
const TOOLS = { bash: "Bash", edit: "Edit", multiedit: "Edit", write: "Write", apply_patch: "apply_patch" };

export const Setpoint = async ({ client, directory }) => {
  const subagents = new Set();
  const interrupted = new Set();

  const ask = (event, session, fields) => {
    const input = JSON.stringify({ hook_event_name: event, session_id: subagents.has(session) ? "" : session, cwd: directory, ...fields });
    return JSON.parse(spawnSync(LAUNCHER, ["hook"], { input, encoding: "utf8" }).stdout || "{}");
  };
  const askAbout = (event, { tool, sessionID }, args = {}) => {
    if (!TOOLS[tool] && !tool.startsWith("setpoint_")) return {};
    const tool_input = { command: args.command ?? args.patchText, file_path: args.filePath, checks: args.checks };
    return ask(event, sessionID, { tool_name: TOOLS[tool] ?? tool, tool_input }).hookSpecificOutput ?? {};
  };

  return {
    "tool.execute.before": async (call, { args }) => {
      const refusal = askAbout("PreToolUse", call, args).permissionDecisionReason;
      if (refusal) throw new Error(refusal);
    },
    "tool.execute.after": async (call, result) => {
      const failed = call.tool === "bash" && result.metadata?.exit !== 0;
      const signal = askAbout(failed ? "PostToolUseFailure" : "PostToolUse", call, call.args).additionalContext;
      if (signal) result.output += `\n\n${signal}`;
    },
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const rules = subagents.has(sessionID) && ask("SubagentStart", sessionID).hookSpecificOutput?.additionalContext;
      if (rules) system.push(rules);
    },
    event: async ({ event: { type, properties } }) => {
      const id = properties.sessionID;
      if (type === "session.created" && properties.info.parentID) subagents.add(properties.info.id);
      // Escape and a provider's failure both end the turn as an error, and neither is a claim to be done.
      if (type === "session.error") interrupted.add(id);
      if (type === "message.updated" && properties.info.role === "assistant" && properties.info.finish === "stop") {
        interrupted.delete(properties.info.sessionID);
      }
      if (type !== "session.idle" || subagents.has(id) || interrupted.has(id)) return;
      const text = ask("Stop", id).reason;
      if (text) await client.session.promptAsync({ path: { id }, body: { parts: [{ type: "text", text }] } });
    },
  };
};
