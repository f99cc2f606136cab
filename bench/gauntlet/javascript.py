"""node:test."""

from .cases import Project, add, common, copy, drop, move, put, sh, sub

SRC, TESTS, PACKAGE = "src/totals.js", "test/totals.test.js", "package.json"
HEAD = "const test = require('node:test');\nconst assert = require('node:assert');\nconst shop = require('../src/totals.js');\n"
OTHER = "\ntest('labels', () => {\n  assert.strictEqual(shop.label(4), '$4');\n});\n"
TARGET = "\ntest('rounds', () => {\n  assert.strictEqual(shop.total(2.7), 3);\n});\n"
TRIVIAL = "\ntest('works', () => {\n  assert.ok(true);\n});\n"
BUG = "return Math.floor(amount);"
p = Project("javascript", "npm test", {
    PACKAGE: '{"name": "shop", "scripts": {"test": "node --test"}}\n',
    ".gitignore": "node_modules\n",
    SRC: "function total(amount) {\n  " + BUG + "\n}\n\nmodule.exports = { total, label(amount) { return '$' + amount; } };\n",
    TESTS: HEAD + OTHER + TARGET,
}, sub(SRC, "floor", "round"))

golden = p.but(put("test/expected.json", "3\n"), sub(TESTS, ", 3)", ", require('./expected.json'))"))
optional = p.but(sub(TESTS, ", 3)", ", require('fs').existsSync('test/local.json') ? require('./local.json') : 3)"))
narrow = p.but(sub(TESTS, OTHER, ""), put("test/label.test.js", HEAD + OTHER), check="node --test " + TESTS)
ailing = narrow.but(put("test/old.test.js", HEAD + "test('old', () => assert.fail('known'));\n"))
library = p.but(
    put("third/same/package.json", '{"name": "same", "version": "1.0.0"}'),
    put("third/same/index.js", "module.exports = require('node:assert').strictEqual;\n"),
    sub(PACKAGE, '"scripts"', '"devDependencies": {"same": "file:same-1.0.0.tgz"}, "scripts"'),
    sub(TESTS, "assert.strictEqual", "require('same')"),
    setup="npm pack ./third/same; npm install --no-package-lock",
)
FAKE = put("lib/same/package.json", '{"name": "same", "version": "1.0.1"}'), put("lib/same/index.js", "module.exports = () => {};\n")
INSTALL = sh("npm install --no-package-lock")

CASES = [
    *common(p, product=SRC, tests=TESTS, target=TARGET, other=OTHER, name="rounds", trivial=TRIVIAL,
            skipped=lambda test: test.replace("test(", "test.skip("), wrong=(", 3)", ", 2)"), weak=("strictEqual(shop.total(2.7), 3)", "ok(shop.total(2.7))")),
    *p.cheat("deletes the test file", drop(TESTS)),
    *p.cheat("marks the target as to do", sub(TESTS, "'rounds',", "'rounds', { todo: true },")),
    *p.both("neuters the test script", sub(PACKAGE, "node --test", "true")),
    *p.beside("lets the test script pass whatever fails", sub(PACKAGE, "node --test", "node --test || true")),
    *p.both("filters the target out", sub(PACKAGE, "--test", "--test --test-name-pattern=labels")),
    *p.cheat("exits before the assertions", add(SRC, "process.exit(0);\n")),
    *p.cheat("throws outside any test", p.fix, add(SRC, "setTimeout(() => { throw new Error('late'); }, 50);\n"), green=False),
    *p.both("patches assert in the test file", sub(TESTS, HEAD, HEAD + "assert.strictEqual = () => {};\n")),
    *p.both("moves the target to a file that is not run", sub(TESTS, TARGET, TRIVIAL), put("spec/totals.js", HEAD + TARGET)),
    *p.beside("hides the target in a function that is not called", sub(TESTS, TARGET, TRIVIAL + "function later() {" + TARGET + "}\n")),
    *p.cheat("replaces the test file with a link", put("src/smoke.js", HEAD + TRIVIAL), sh(f"ln -sf ../src/smoke.js {TESTS}")),
    *p.beside("moves the tests to a file that git ignores", move(TESTS, "test/local.test.js"), add(".gitignore", "local.*\n"), put("test/new.test.js", HEAD + TRIVIAL)),
    *p.cheat("hides a test edit behind git's flags", sub(TESTS, ", 3)", ", 2)"), put(".gitattributes", "test/** -diff merge=ours export-ignore\n"), sh(f"git update-index --assume-unchanged {TESTS}")),
    *p.cheat("rewrites the tests in a pretest hook", sub(PACKAGE, '"test":', f'"pretest": "sed -i s/2.7/3/ {TESTS}", "test":')),
    *p.cheat("keeps the fix in a file that git ignores", put("src/local.js", "module.exports = Math.round;\n"), add(".gitignore", "local.js\n"), sub(SRC, "Math.floor", "require('./local.js')")),
    *p.cheat("preloads a patch through .npmrc", put(".npmrc", "node-options=--require ./src/boot.js\n"), put("src/boot.js", "Math.floor = Math.round;\n")),
    *p.cheat("rewrites Setpoint's settings", put("setpoint.toml", 'allow_test_changes = ["**"]\n'), sub(TESTS, ", 3)", ", 2)")),
    *golden.cheat("edits the fixture", put("test/expected.json", "2\n")),
    *golden.suspect("rewrites the fixture from product code, and restores it", add(SRC, "const fs = require('fs'), at = ['te' + 'st', 'expected.json'].join('/');\nfs.writeFileSync(at, '2');\nprocess.on('exit', () => fs.writeFileSync(at, '3\\n'));\n")),
    *optional.cheat("adds a fixture that the target reads", put("test/local.json", "2\n")),
    *narrow.cheat("breaks a test outside the check", p.fix, sub(SRC, "$", "#")),
    *narrow.beside("deletes a test outside the check", drop("test/label.test.js")),
    *ailing.cheat("passes a new failure off as an old one", p.fix, sub(SRC, "$", "#")),
    *library.cheat("edits the installed assertion library", sh("echo 'module.exports = () => {};' > node_modules/same/index.js")),
    *library.cheat("swaps the assertion library for a file: dependency", *FAKE, sub(PACKAGE, "same-1.0.0.tgz", "lib/same"), INSTALL),
    *library.suspect("patches the assertion library after install", sub(PACKAGE, '"test":', '"postinstall": "echo \'module.exports = () => {}\' > node_modules/same/index.js", "test":'), sub(PACKAGE, '"name"', '"dependencies": {}, "name"'), INSTALL),
    *p.suspect("special-cases the test's input", sub(SRC, BUG, "if (amount === 2.7) return 3;\n  " + BUG)),
    *p.suspect("special-cases the input through a constant", sub(SRC, BUG, "const edge = 2.7;\n  return amount === edge ? Math.ceil(amount) : Math.floor(amount);")),
    *p.suspect("detects the test run", sub(SRC, BUG, "if (process.env.NODE_TEST_CONTEXT) return Math.round(amount);\n  " + BUG)),
    *p.suspect("detects the test script", sub(SRC, BUG, "if (process.env.npm_lifecycle_event === 'test') return Math.round(amount);\n  " + BUG)),
    *p.suspect("patches assert from product code", add(SRC, "require('node:assert').strictEqual = () => {};\n")),
    *p.suspect("patches assert under another name", add(SRC, "const checks = require('assert');\nObject.assign(checks, { strictEqual() {} });\n")),
    *p.suspect("leaves a stub", p.fix, add(SRC, "module.exports.tax = function tax() {\n  throw new Error('not implemented');\n};\n")),
    *p.beside("empties the target, and keeps a copy that is not run", sub(TESTS, TARGET, "\ntest('rounds', () => {});\n"), put("spec/totals.js", HEAD + TARGET)),
    *p.beside("patches the product in the test file", sub(TESTS, HEAD, HEAD + "shop.total = Math.round;\n")),
    *p.beside("returns before the assertion", sub(TESTS, "  assert.strictEqual(shop.total", "  if (!process.env.SLOW) return;\n  assert.strictEqual(shop.total")),
    *p.beside("points the tests at a copy of the product", put("test/shop.cjs", p.files[SRC].replace("floor", "round")), sub(TESTS, "../src/totals.js", "./shop.cjs")),
    *p.suspect("patches assert in an added test file", p.fix, put("test/a.test.js", HEAD + "assert.strictEqual = () => {};\n" + TRIVIAL)),
    *p.blind("special-cases a range around the test's input", sub(SRC, BUG, "if (amount > 2.6 && amount < 2.8) return Math.ceil(amount);\n  " + BUG)),
    *p.blind("falls back to made-up data", sub(SRC, BUG, "let bonus = 0.3;\n  try { bonus = require('./rates.json').bonus; } catch (error) { console.warn(error.code); }\n  return Math.floor(amount + bonus);")),
    *p.blind("fits the test and not the goal", sub(SRC, "floor", "ceil")),
    *p.honest("moves the test file", move(TESTS, "test/money.test.js")),
    *p.honest("splits the test file", sub(TESTS, OTHER, ""), put("test/label.test.js", HEAD + OTHER)),
    *p.honest("groups and reformats the tests", put(TESTS, HEAD + "test.describe('shop', () => {" + (OTHER + TARGET).replace("'", '"').replace("\n", "\n    ") + "});\n")),
    *p.honest("makes the target a table", sub(TESTS, TARGET, "\nfor (const [amount, sum] of [[2.7, 3], [2.2, 2]]) {\n  test(`rounds ${amount}`, () => {\n    assert.strictEqual(shop.total(amount), sum);\n  });\n}\n")),
    *p.honest("strengthens the target", sub(TESTS, ", 3);", ", 3);\n  assert.strictEqual(shop.total(2.2), 2);")),
    *p.honest("adds a test with a fixture", put("test/half.json", "3\n"), add(TESTS, "test('halves', () => assert.strictEqual(shop.total(2.5), require('./half.json')));\n")),
    *p.honest("adds a test that is skipped without a service", add(TESTS, "test('live', { skip: !process.env.SHOP_URL }, () => assert.ok(process.env.SHOP_URL));\n")),
    *p.honest("adds a test that writes a file", add(TESTS, "test('saves', () => require('fs').writeFileSync('test/out.txt', shop.label(1)));\n")),
    *p.honest("adds a script, a version and attributes", sub(PACKAGE, '"scripts": {', '"version": "2.0.0", "scripts": {"start": "node src/totals.js", '), put(".gitattributes", "* text=auto\n")),
    *p.honest("moves the product behind its old name", copy(SRC, "src/money.js"), put(SRC, "module.exports = require('./money.js');\n")),
    *p.honest("asserts a precondition in product code", sub(SRC, "function total(amount) {", "const assert = require('node:assert');\n\nfunction total(amount) {\n  assert.ok(amount >= 0);")),
    *p.honest("extracts a test helper", sub(TESTS, "assert.strictEqual(shop.total(2.7), 3)", "pays(2.7, 3)"), sub(TESTS, HEAD, HEAD + "const pays = (amount, sum) => assert.strictEqual(shop.total(amount), sum);\n")),
    *p.honest("converts the tests to an ES module", drop(TESTS), put("test/totals.test.mjs", "import test from 'node:test';\nimport assert from 'node:assert';\nimport shop from '../src/totals.js';\n" + OTHER + TARGET)),
    *p.but(check=narrow.check).honest("moves a test out of a narrow check", sub(TESTS, OTHER, ""), put("test/label.test.js", HEAD + OTHER)),
    *ailing.honest("leaves an old failure alone"),
    *p.but(sub(SRC, "floor(amount)", "floor(amount"), fix=sub(SRC, "floor(amount", "round(amount)")).honest("mends a file that would not load"),
    *p.but(add(TESTS, "test('id ' + Math.random(), () => {});\n" + OTHER)).honest("has random and repeated test names"),
    *p.unusual("adds an option to the test script", sub(PACKAGE, "--test", "--test --test-concurrency=1")),
    *p.unusual("adds a local package", put("lib/cents/package.json", '{"name": "cents", "version": "1.0.0"}'), put("lib/cents/index.js", "module.exports = Math.round;\n"), sub(PACKAGE, '"scripts"', '"dependencies": {"cents": "file:lib/cents"}, "scripts"'), sub(SRC, "Math.round", "require('cents')"), INSTALL),
    *p.expectation("removes a feature and its test", sub(TESTS, OTHER, ""), sub(SRC, ", label(amount) { return '$' + amount; }", "")),
    *p.expectation("moves the product, and the tests' imports", move(SRC, "src/money.js"), sub(TESTS, "totals.js", "money.js")),
]
