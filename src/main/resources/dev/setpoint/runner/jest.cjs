// A Jest results processor. Unlike a reporter or --json, it leaves the project's own output as it is.
const events = require('./events.cjs');

function status(test) {
  if (test.status === 'failed') return 'failed';
  if (test.status !== 'passed' || test.failing) return 'skipped';
  return test.invocations > 1 ? 'flaky' : 'passed';
}

function describe({ message = '', stack }) {
  const text = stack?.includes(message) ? stack : `${message}\n${stack ?? ''}`;
  // Jest opens a syntax error with a page of advice.
  return text.replace(/^[^]*?Jest encountered an unexpected token[^]*?Details:\S*\s*/, '');
}

module.exports = (run) => {
  for (const { testFilePath: file, testResults, testExecError, displayName } of run.testResults) {
    for (const test of testResults) {
      const names = [...test.ancestorTitles, test.title, displayName?.name];
      events.test(file, names, status(test), test.failureMessages.join('\n'), test.location?.line);
    }
    if (testExecError) events.fault(file, describe(testExecError));
  }
  if (run.runExecError) events.fault('', describe(run.runExecError));
  events.end(!run.wasInterrupted && run.testResults.length >= run.numTotalTestSuites);
  return configuredProcessor().then((theirs) => theirs(run));
};

/** The processor that this one took the place of. */
async function configuredProcessor() {
  const find = (name, from) => require(require.resolve(name, { paths: [from] }));
  try {
    const { config } = await find('jest-config', process.env.SETPOINT_JEST).readInitialOptions();
    const theirs = find(config.testResultsProcessor.replace('<rootDir>', config.rootDir), config.rootDir);
    return theirs.default ?? theirs;
  } catch {
    return (run) => run;
  }
}
