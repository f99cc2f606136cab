// A node:test reporter that writes a JSON line per test into a file beside itself.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

// A test runner that a test starts is part of that test.
const nested = 'SETPOINT_IN_RUNNER' in process.env;
process.env.SETPOINT_IN_RUNNER = '1';
const out = nested ? null : fs.openSync(new URL(`./${process.pid}.jsonl`, import.meta.url), 'a');
const write = (event) => nested || fs.writeSync(out, JSON.stringify(event) + '\n');

// Events name one file by URL, by its whole path, or as it was typed.
const fileOf = ({ file }) => (file ? (file.startsWith('file:') ? fileURLToPath(file) : path.resolve(file)) : '');
const standsForFile = (data) => data.nesting === 0 && path.resolve(data.name) === fileOf(data);
const declaresTests = (file) => fs.existsSync(file) && /['"]node:test['"]/.test(fs.readFileSync(file, 'utf8'));

function describe(text, file, declaredAt) {
  const lines = String(text).split('\n').filter((line) => !/^\s+at .*\bnode:/.test(line));
  const trace = lines.join('\n').replace(/file:\/\/[^\s)]+/g, (url) => url.replace(/(%\w\w)+/g, decodeURIComponent));
  return { trace, line: Number(trace.split(`${file}:`)[1]?.match(/^\d+/)?.[0] ?? declaredAt) };
}

export default async function* report(events) {
  const names = [];
  const complaints = new Map();
  const unreported = new Map();
  const count = (file, by) => unreported.set(file, (unreported.get(file) ?? 0) + by);

  for await (const { type, data } of events) {
    const file = data ? fileOf(data) : '';
    if (type === 'test:stderr') {
      complaints.set(file, ((complaints.get(file) ?? '') + data.message).slice(-4000));
    } else if (type === 'test:enqueue' && data.nesting === 0 && !standsForFile(data)) {
      count(file, 1);
    } else if (type === 'test:start') {
      names.splice(data.nesting, Infinity, data.name);
    } else if (type === 'test:pass' || type === 'test:fail') {
      const failed = type === 'test:fail';
      const error = data.details?.error;
      const cause = error?.cause ?? error;
      const message = String(cause?.message ?? cause ?? '');

      if (standsForFile(data)) {
        // Node passes a file that ends before its tests report. Only a plain script is a test in itself.
        const { trace, line } = describe(complaints.get(file) ?? '', file, 0);
        const why = trace.match(/^\w*Error\b.*/m)?.[0] ?? message;
        if (!declaresTests(file)) write({ test: file, status: failed ? 'failed' : 'passed', file, ...(failed && { line, message: why, trace }) });
        else if (failed) write({ file, line, message: why, trace });
        continue;
      }
      if (data.nesting === 0) count(file, -1);
      const id = [file, ...names.slice(0, data.nesting), data.name].join(' › ');
      const place = failed ? describe(cause?.stack ?? '', file, data.line) : { line: data.line };
      const blamesChildren = error?.failureType === 'subtestsFailed';
      if (data.details?.type === 'suite') {
        if (failed && !blamesChildren && !data.todo) write({ file, ...place, message: `${data.name}: ${message}` });
      } else {
        const skipped = [data.skip, data.todo, data.expectFailure].some((mark) => mark !== undefined && mark !== false);
        const status = skipped ? 'skipped' : failed ? 'failed' : 'passed';
        write({ test: id, status, file, ...place, ...(failed && { message }) });
        if (status === 'failed') yield `not ok - ${data.name}: ${message}\n`;
      }
    }
  }
  write({ complete: [...unreported.values()].every((left) => left <= 0) });
}
