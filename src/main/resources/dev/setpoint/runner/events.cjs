// Writes the JSON lines of one JavaScript runner's process.
const fs = require('node:fs');
const path = require('node:path');
const { stripVTControlCharacters: plain } = require('node:util');

// Vitest may load its reporter, and so this file, a second time.
const REPORT = Symbol.for('setpoint.report');
const write = (event) => fs.appendFileSync(process[REPORT], JSON.stringify(event) + '\n');

/** From now on, a process that ends without calling `end` has left an incomplete report. */
exports.begin = (runner) => {
  process[REPORT] = path.join(__dirname, runner, `${process.pid}.jsonl`);
  write({ complete: false });
};

exports.end = (complete) => write({ complete });

/** `error` is the text of a failure. The line is where that names the file, or else `line`. */
function explain(file, error, line = 0) {
  const lines = plain(error).split('\n');
  const trace = lines.filter((text) => !/^\s+at .*(\bnode:|\/node_modules\/|<anonymous>\)$)/.test(text)).join('\n').trim();
  const named = trace.split(file).slice(1).map((rest) => rest.match(/^(?::|: .*\()(\d+):\d/)).find(Boolean);
  const message = trace.split(/\n\s+at /)[0].replace(/\s*\n\s*/g, ' ');
  return { line: Number(named?.[1] ?? line), message, trace };
}

exports.test = (file, names, status, error, line) =>
  write({ test: [file, ...names.filter(Boolean)].join(' › '), status, file, ...(status === 'failed' ? explain(file, error, line) : { line }) });

exports.fault = (file, error, line) => {
  const found = explain(file, error, line);
  write({ file, line: file ? found.line : 0, message: found.trace });
};
