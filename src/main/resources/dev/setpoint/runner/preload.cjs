// Loaded into every Node process of a check. If that is a test runner, it gets a reporter and loses the options that
// would stop it early, keep it watching, or have it write snapshots.
const fs = require('node:fs');
const path = require('node:path');

const main = mainScript();
const words = process.argv.slice(2);
const asks = (pattern) => words.some((word) => pattern.test(word));
const beside = (name) => path.join(__dirname, name);

function mainScript() {
  try {
    return fs.realpathSync(require.resolve(process.argv[1]));
  } catch {
    return process.argv[1] ?? '';
  }
}

/** Starts the runner's report, and swaps the `unwanted` options, with their counts or modes, for `ours`. */
function adopt(runner, unwanted, ours) {
  process.env.SETPOINT_IN_RUNNER = '1';
  process.env.PATH = process.env.PATH?.replaceAll(`${beside('bin')}:`, '');
  require('./events.cjs').begin(runner);
  const dropped = (word = '') => unwanted.test(word.split('=')[0]);
  const isValue = (word, at) => dropped(words[at - 1]) && /^(\d+|true|false|all|changed|missing|new|none)$/.test(word);
  const kept = words.filter((word, at) => !dropped(word) && !isValue(word, at));
  kept.splice(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...ours);
  process.argv.splice(2, Infinity, ...kept);
}

function jest() {
  if (asks(/^(-v|--(listTests|showConfig|clearCache|init))$/)) return;
  process.env.SETPOINT_JEST = main;
  const processor = `--testResultsProcessor=${beside('jest.cjs')}`;
  const unwanted = /^(-[bu]|--(bail|ci|no-ci|watch|watchAll|updateSnapshot|update-snapshot|testResultsProcessor))$/;
  adopt('jest', unwanted, ['--ci', '--bail=0', '--watchAll=false', processor]);
}

function vitest() {
  if (asks(/^-v$/) || /^(bench|list|init)$/.test(words[0])) return;
  if (/^(watch|dev)$/.test(words[0])) words[0] = 'run';
  const shown = asks(/^--reporter\b/) ? [] : ['--reporter=default'];
  adopt('vitest', /^(-[uw]|--(bail|run|watch|update))$/, ['--run', '--bail=0', ...shown, `--reporter=${beside('vitest.cjs')}`]);
}

function playwright() {
  if (words[0] !== 'test' || asks(/^--list$/)) return;
  // Unlike --reporter, this adds to the project's reporters.
  process.env.PW_TEST_REPORTER = beside('playwright.cjs');
  const [major, minor] = require(path.join(main, '../package.json')).version.split('.').map(Number);
  const snapshots = major > 1 || minor >= 50 ? ['--update-snapshots=none'] : [];
  adopt('playwright', /^(-[ux]|--(max-failures|update-snapshots))$/, ['--max-failures=0', ...snapshots]);
}

/** A script that starts Node by its full path bypasses the stand-in, which a reporter of the project's needs. */
function routeReportersThroughStandIn() {
  const children = require('node:child_process');
  for (const name of ['spawn', 'spawnSync', 'execFileSync']) {
    const real = children[name];
    children[name] = (file, ...rest) => {
      const names = Array.isArray(rest[0]) && rest[0].some((word) => /^--test-reporter/.test(word));
      return real(names && file === process.execPath ? beside('bin/node') : file, ...rest);
    };
  }
}

/** Anything else may be on the way to a runner. */
function launcher() {
  if (!fs.existsSync(beside('bin/node'))) return;
  if (process.env.SETPOINT_NODE_TEST) routeReportersThroughStandIn();
  if (!process.env.PATH?.includes(beside('bin'))) process.env.PATH = `${beside('bin')}:${process.env.PATH}`;
  if (/\/yarn[^/]*(\/lib\/cli\.js)?$/.test(main)) {
    // Yarn puts a `node` of its own first on the PATH, made from this.
    process.env.SETPOINT_NODE = process.execPath;
    process.execPath = beside('bin/node');
  } else if (/\/pnpm\.[cm]?js$/.test(main)) {
    // Otherwise an old failure in one package would hide every package after it.
    process.env.npm_config_bail = process.env.pnpm_config_bail = 'false';
  }
}

if (process.env.SETPOINT_IN_RUNNER || process.env.NODE_TEST_CONTEXT) {
  // A runner that a test starts is part of that test.
  if (process.env.PW_TEST_REPORTER === beside('playwright.cjs')) delete process.env.PW_TEST_REPORTER;
} else if (asks(/^(-h|--help|--version)$/)) launcher();
else if (/\/(jest(-cli)?\/bin\/jest|react-scripts\/scripts\/test)\.js$/.test(main)) jest();
else if (/\/vitest\/vitest\.mjs$/.test(main)) vitest();
else if (/\/(@playwright\/test|playwright)\/cli\.js$/.test(main)) playwright();
else launcher();
