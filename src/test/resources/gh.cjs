// A stand-in for GitHub's client. It takes only flags that the real one documents, and keeps its world in github.json.
const fs = require('node:fs');
const { parseArgs } = require('node:util');

const FLAGS = {
  'issue view': ['json'],
  'pr list': ['head', 'state', 'json', 'repo'],
  'pr create': ['base', 'head', 'title', 'body-file', 'draft', 'repo'],
  'pr edit': ['base', 'body-file'],
};
const file = `${__dirname}/github.json`;
const github = JSON.parse(fs.readFileSync(file, 'utf8'));
const command = process.argv.slice(2, 4).join(' ');

function fail(code, message) {
  console.error(message);
  process.exit(code);
}

// Like gh, this takes the word after a flag as its value even if that starts with a dash.
const { values: flags, positionals } = parseArgs({
  args: process.argv.slice(4),
  strict: false,
  options: Object.fromEntries(FLAGS[command].map((name) => [name, { type: name === 'draft' ? 'boolean' : 'string' }])),
});
Object.keys(flags).forEach((name) => FLAGS[command].includes(name) || fail(1, `unknown flag: --${name}`));
if (github.loggedOut) fail(4, 'To get started with GitHub CLI, please run:  gh auth login');
if (github.failing === command) fail(1, 'HTTP 502: Bad Gateway');

const fields = (object) => Object.fromEntries(flags.json.split(',').map((name) => [name, object[name]]));
const body = () => fs.readFileSync(flags['body-file'] === '-' ? 0 : flags['body-file'], 'utf8');

if (command === 'issue view') {
  const issue = github.issues[positionals[0]] ?? fail(1, 'GraphQL: Could not resolve to an issue or pull request');
  console.log(JSON.stringify(fields(issue)));
} else if (command === 'pr list') {
  const found = github.pulls.filter((pull) => pull.headRefName === flags.head);
  console.log(JSON.stringify(found.filter((pull) => flags.state === 'all' || pull.state === 'OPEN').map(fields)));
} else {
  let pull = github.pulls.find((known) => known.url === positionals[0]);
  if (command === 'pr create') {
    const [branch, fork] = flags.head.split(':').reverse();
    pull = {
      url: `https://${flags.repo ?? 'github.test/acme/shop'}/pull/${github.pulls.length + 1}`,
      state: 'OPEN',
      headRefName: branch,
      isCrossRepository: fork !== undefined,
      headRepositoryOwner: { login: fork ?? 'acme' },
    };
    github.pulls.push(pull);
  }
  Object.assign(pull, flags, { body: body() });
  fs.writeFileSync(file, JSON.stringify(github));
  console.log(pull.url);
}
