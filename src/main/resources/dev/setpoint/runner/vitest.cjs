// A Vitest reporter. The built-in ones leave out unhandled errors, and write `test.fails` as a pass.
const events = require('./events.cjs');

function describe(error) {
  const frames = error.stacks?.map(({ file, line, column }) => `    at ${file}:${line}:${column}`).join('\n');
  const { loc, id } = error.__vitest_rollup_error__ ?? error;
  const place = loc && `    at ${loc.file ?? id}:${loc.line}:${loc.column}`;
  return [`${error.name ?? 'Error'}: ${error.message}`, place, frames || error.stack?.replace(/^[^]*?(?=\n\s+at |$)/, ''), error.diff]
    .filter(Boolean)
    .join('\n');
}

function status({ result, fails }) {
  if (result?.state === 'fail') return 'failed';
  if (result?.state !== 'pass' || fails) return 'skipped';
  return result.retryCount > 0 ? 'flaky' : 'passed';
}

/** Reports a task and those in it, and returns whether all of them ended. */
function report(task, file, names) {
  const errors = (task.result?.errors ?? []).map(describe).join('\n');
  if (!task.tasks) {
    events.test(file.filepath, [...names, file.projectName], status(task), errors, task.location?.line);
    return /^(skip|todo)$/.test(task.mode) || /^(pass|fail|skip|todo)$/.test(task.result?.state);
  }
  if (errors) events.fault(file.filepath, errors);
  return task.tasks.map((inner) => report(inner, file, [...names, inner.name])).every(Boolean);
}

module.exports = class {
  onInit(vitest) {
    this.config = vitest.config;
  }

  onTestRunEnd(modules, errors, reason) {
    this.onFinished(modules.map((module) => module.task), errors, reason);
  }

  // Vitest 2 calls only this, Vitest 4 only the one above, and Vitest 3 both.
  onFinished(files = [], errors = [], reason) {
    if (this.finished) return;
    this.finished = true;
    const ended = files.map((file) => report(file, file, [])).every(Boolean);
    for (const error of this.config.dangerouslyIgnoreUnhandledErrors ? [] : errors) {
      events.fault(error.VITEST_TEST_PATH ?? '', describe(error));
    }
    events.end(ended && reason !== 'interrupted');
  }
};
