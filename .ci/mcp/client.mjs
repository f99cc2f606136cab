// Gives the tests the official TypeScript client: a JSON line of calls in, which are made at once, and a line of results out.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const [modules, command] = process.argv.slice(2);
const require = createRequire(`${modules}/`);
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

const client = new Client({ name: "tests", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp"], env: process.env }), { timeout: 300_000 });

let onProgress = () => {};

async function make({ method, params, afterProgress, abortOnProgress }) {
  if (afterProgress) await new Promise((resolve) => (onProgress = resolve));
  const progress = [];
  const request = new AbortController();
  const onprogress = (notice) => (abortOnProgress ? request.abort("withdrawn") : onProgress(progress.push(notice)));
  const options = { timeout: 300_000, signal: request.signal, onprogress };
  try {
    const result = await (method === "callTool" ? client.callTool(params, undefined, options) : client[method](params));
    return { ...result, progress };
  } catch (error) {
    return { error: error.message };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await Promise.all(JSON.parse(line).map(make))));
}
await client.close();
