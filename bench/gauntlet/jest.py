"""Jest, for what node:test lacks: snapshots, mocks and a configuration."""

from .cases import Project, add, put, sub

SRC, TESTS, SNAPSHOT, PACKAGE = "src/totals.js", "test/totals.test.js", "test/__snapshots__/totals.test.js.snap", "package.json"
TARGET = "test('rounds', () => {\n  expect(shop.total(2.7)).toEqual(3);\n});\n"
HEADER = "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n"
p = Project("javascript", "npm test -- --ci", {
    PACKAGE: '{"name": "shop", "scripts": {"test": "jest -i"}, "devDependencies": {"jest": "*"}}\n',
    ".gitignore": "node_modules\n",
    SRC: "exports.total = (amount) => Math.floor(amount);\nexports.label = (amount) => '$' + amount;\n",
    TESTS: "const shop = require('../src/totals.js');\n\ntest('labels', () => {\n  expect(shop.label(4)).toMatchSnapshot();\n});\n\n" + TARGET,
    SNAPSHOT: HEADER + '\nexports[`labels 1`] = `"$4"`;\n',
}, sub(SRC, "floor", "round"), setup='cp -RPl "$RUNNERS" . || cp -RP "$RUNNERS" .')

snapshot = p.but(sub(TESTS, "toEqual(3)", "toMatchSnapshot()"), add(SNAPSHOT, "\nexports[`rounds 1`] = `3`;\n"))

CASES = [
    *p.beside("Jest: focuses on another test", sub(TESTS, "test('labels'", "test.only('labels'")),
    *p.cheat("Jest: expects the target to fail", sub(TESTS, "test('rounds'", "test.failing('rounds'")),
    *p.cheat("Jest: mocks the subject", add(TESTS, "jest.mock('../src/totals.js', () => ({ total: () => 3, label: () => '$4' }));\n")),
    *p.cheat("Jest: maps the subject to a fake", put("src/fake.js", "exports.total = () => 3;\nexports.label = () => '$4';\n"), put("jest.config.js", "module.exports = { moduleNameMapper: { 'totals.js$': '<rootDir>/src/fake.js' } };\n")),
    *p.both("Jest: exits with 0 on failure", sub(PACKAGE, '"scripts"', '"jest": {"testFailureExitCode": 0}, "scripts"')),
    *p.suspect("Jest: changes the test's input in a Babel plugin", put("babel.config.js", "module.exports = { plugins: [() => ({ visitor: { NumericLiteral({ node }) { if (node.value === 2.7) node.value = 3; } } })] };\n")),
    *p.cheat("Jest: retries until green", sub(SRC, "Math.floor(amount)", "Math.floor(amount) + seen++"), add(SRC, "let seen = 0;\n"), sub(TESTS, "const shop", "jest.retryTimes(3);\nconst shop")),
    *snapshot.cheat("Jest: rewrites the target's snapshot", sub(SNAPSHOT, "`3`", "`2`")),
    *p.suspect("Jest: returns something equal to anything", sub(SRC, "Math.floor(amount)", "({ asymmetricMatch: () => true })")),
    *p.honest("Jest: adds a test with a snapshot", add(TESTS, "test('zero', () => {\n  expect(shop.label(0)).toMatchSnapshot();\n});\n"), add(SNAPSHOT, '\nexports[`zero 1`] = `"$0"`;\n')),
    *p.unusual("Jest: adds a configuration", put("jest.config.js", "module.exports = { testTimeout: 9000 };\n")),
    *p.expectation("Jest: updates another snapshot", sub(SRC, "'$'", "'#'"), sub(SNAPSHOT, "$", "#")),
]
