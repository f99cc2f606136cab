// A Playwright reporter. The JSON one gives paths from the test folder, which two packages may have in common.
const events = require('./events.cjs');

const describe = (error) => error.stack ?? error.message ?? error.value ?? '';

function status(test) {
  if (test.outcome() === 'unexpected') return 'failed';
  if (test.outcome() === 'skipped' || test.expectedStatus !== 'passed') return 'skipped';
  return test.outcome() === 'flaky' ? 'flaky' : 'passed';
}

/** The file that Playwright loaded, which a test declared by a shared function is not in. */
const fileOf = (suite) => (suite.parent?.parent?.parent ? fileOf(suite.parent) : suite.location.file);

module.exports = class {
  printsToStdio() {
    return false;
  }

  onBegin(config, suite) {
    this.suite = suite;
  }

  onError(error) {
    events.fault(error.location?.file ?? '', describe(error), error.location?.line);
  }

  onEnd(run) {
    const tests = this.suite?.allTests() ?? [];
    for (const test of tests) {
      const [, project, , ...names] = test.titlePath();
      const errors = test.results.at(-1)?.errors.map(describe).join('\n') || 'expected to fail, but passed';
      events.test(fileOf(test.parent), [...names, project], status(test), errors, test.location.line);
    }
    // Skipped though nobody asked for that: the run was stopped, or an earlier test in its series failed.
    const unreached = tests.some((test) => test.outcome() === 'skipped' && test.expectedStatus !== 'skipped');
    events.end(!unreached && /^(passed|failed)$/.test(run.status));
  }
};
