package dev.setpoint.settings;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every setting, with its type, its default, its topic and its meaning. Files, flags, the schema and the manual share this one table. */
public enum Setting {
    CHECKS(Type.LIST, null, Topic.PROJECT, "commands that must pass whole; `--check`"),
    SUITE(Type.LIST, null, Topic.PROJECT, "commands that must not get worse; `[]` for none", "[detected](runners.md)"),
    REPORTS(Type.LIST, null, Topic.PROJECT, "globs of the [report files](reports.md) that checks write by themselves"),
    TESTS(Type.LIST, null, Topic.PROJECT, "globs of test files, besides those that are recognised"),
    ALLOW_TEST_CHANGES(Type.LIST, null, Topic.PROJECT, "globs of test files that may change without approval"),
    BUILD(Type.LIST, null, Topic.PROJECT, "commands that [build it](stability.md#tools); `[]` for none", "detected"),
    TYPES(Type.LIST, null, Topic.PROJECT, "commands that check its types; `[]` for none", "detected"),
    LINT(Type.LIST, null, Topic.PROJECT, "commands that lint it; `[]` for none", "detected"),
    COVERAGE(
            Type.LIST,
            null,
            Topic.PROJECT,
            "commands that write a [coverage report](stability.md#tools), if the checks don't"),
    SETUP(
            Type.TEXT,
            "",
            Topic.PROJECT,
            "installs packages when manifests change, or when [they can't be overlaid](safety.md#packages)",
            "npm, pnpm, yarn, pip or uv"),
    DEPENDENCIES(
            Type.LIST,
            null,
            Topic.PROJECT,
            "ignored paths that workspaces need, besides `node_modules`, `vendor` and virtual environments"),

    AGENT(
            Type.TEXT,
            "",
            Topic.RUN,
            "`claude`, `codex`, `gemini` or `opencode`; as a flag or in your own settings also [`api`](api.md), `acp:CMD` or `replay:FILE`",
            "the first on `PATH`"),
    MODEL(
            Type.TEXT,
            "",
            Topic.RUN,
            "its model; `PROVIDER/NAME`, which chooses a vendor, only as a flag or in your own settings",
            "the agent's own"),
    MAX_ATTEMPTS(Type.COUNT, "10", Topic.RUN, "attempts at one unit"),
    MAX_TURNS(Type.COUNT, "100", Topic.RUN, "turns of all roles together"),
    MAX_TIME(Type.DURATION, "4h", Topic.RUN, "time while the run is being worked on; waiting is free"),
    MAX_COST(Type.AMOUNT, "50", Topic.RUN, "US dollars, as the agent reports them"),
    MAX_TOKENS(
            Type.COUNT, "0", Topic.RUN, "tokens, cached ones included", "none, or 50 million if the price is unknown"),
    TURN_TIMEOUT(Type.DURATION, "30m", Topic.RUN, "how long one turn may take"),
    CHECK_TIMEOUT(
            Type.DURATION,
            "30m",
            Topic.RUN,
            "how long one check may take; a tree also counts as hung after 20 times the start's duration, and at least 2 minutes"),
    SUPERVISED(
            Type.FLAG,
            "false",
            Topic.RUN,
            "wait in an interview, after the specification and the plan, and after every red signal"),
    WAIT_ON_RED(Type.FLAG, "false", Topic.RUN, "wait after every red signal"),
    WORKFLOW(
            Type.TEXT,
            "",
            Topic.RUN,
            "`correct`, `quick`, `full`, [`sprint`](sprint.md), [`gated`, `autopilot`, `team` or your own](autopilot.md)",
            "[chosen](workflows.md#depth)"),
    SWITCH_OFF(Type.PIECES, null, Topic.RUN, "[pieces to do without](autopilot.md#switching-pieces-off)"),
    JOBS(Type.COUNT, "4", Topic.RUN, "units that may run side by side"),
    HELD_OUT(Type.FLAG, "false", Topic.RUN, "have [held-out tests](workflows.md#acceptance-tests) written too"),
    CONTEXT(
            Type.STRATEGY,
            "handoff",
            Topic.RUN,
            "[what an attempt is told](context.md#between-attempts) of earlier ones"),
    PR_BASE(
            Type.TEXT,
            "",
            Topic.RUN,
            "what a [pull request](pull-requests.md#where-it-goes) merges into",
            "the branch that you were on"),
    PR_DRAFT(Type.FLAG, "false", Topic.RUN, "open it as a draft"),

    APP_COMMAND(Type.TEXT, "", Topic.WEB, "starts the app on `$PORT`", "[detected](audit.md#the-app)"),
    APP_FOLDER(Type.TEXT, "", Topic.WEB, "where the app is", "detected"),
    APP_PAGES(Type.LIST, null, Topic.WEB, "the paths that are measured", "`/`"),
    APP_TIMEOUT(Type.DURATION, "90s", Topic.WEB, "how long the app may take to answer"),
    PAGE_TIMEOUT(Type.DURATION, "20s", Topic.WEB, "how long a page may take to settle"),
    DESIGN_TOKENS(Type.LIST, null, Topic.WEB, "globs of the token files", "[detected](audit.md#design-tokens)"),
    BUDGET_LCP(Type.DURATION, "2500ms", Topic.WEB, "the latest Largest Contentful Paint"),
    BUDGET_CLS(Type.SHARE, "0.1", Topic.WEB, "the most Cumulative Layout Shift"),
    BUDGET_INTERACTION(Type.DURATION, "200ms", Topic.WEB, "the slowest response to a click"),
    BUDGET_BUNDLE_KB(Type.COUNT, "250", Topic.WEB, "one page's HTML, script and style, gzipped"),
    BUDGET_LIGHTHOUSE(Type.SHARE, "0", Topic.WEB, "the least performance score, such as 0.9", "none"),
    AUDITS(Type.LIST, null, Topic.WEB, "the skills that gate a run", "all but `code-review`"),

    CONTEXT_WINDOW(
            Type.COUNT,
            "200000",
            Topic.BRIEFS,
            "the model's, in tokens; a brief, and the files that a unit must read, may each take a fifth"),
    MAX_OUTPUT_TOKENS(
            Type.COUNT,
            "16000",
            Topic.BRIEFS,
            "in one reply to the [built-in agent](api.md); at most a quarter of the window"),
    EDIT_FORMAT(
            Type.FORMAT,
            "tools",
            Topic.BRIEFS,
            "`text` starts the built-in agent in its [plain-text format](api.md#small-models)"),
    FORBIDDEN_READ(
            Type.LIST,
            null,
            Topic.BRIEFS,
            "globs of files that are [absent](context.md#forbidden-files) for every role"),
    SKILLS(Type.LIST, null, Topic.BRIEFS, "[skills whose rubrics](skills.md#rubrics) the reviewers score by"),
    REVIEW_SAMPLES(
            Type.COUNT,
            "1",
            Topic.BRIEFS,
            "how often each verdict is asked for; a majority approves, and dissent is kept in the evidence"),
    UNIT_CONSTRAINTS(
            Type.COUNT, "5", Topic.BRIEFS, "the most constraints that a planner [may give](plan-rules.md) one unit"),
    UNIT_TOPICS(Type.COUNT, "5", Topic.BRIEFS, "the most topics of one unit"),
    UNIT_STEPS(Type.COUNT, "7", Topic.BRIEFS, "the most steps of one unit"),
    UNIT_CHILDREN(Type.COUNT, "7", Topic.BRIEFS, "the most units in one group"),
    UNIT_VARIETY(Type.COUNT, "60", Topic.BRIEFS, "the most sources × items × decisions of one unit"),

    MAX_QA_CYCLES(Type.COUNT, "5", Topic.AUTOPILOT, "repairs in the QA or stability stage, of any workflow"),
    MAX_VALIDATION_ROUNDS(Type.COUNT, "3", Topic.AUTOPILOT, "how often the three reviewers sit"),
    INTERVIEW_DEPTH(
            Type.DEPTH,
            "standard",
            Topic.AUTOPILOT,
            "[how far an interview goes](interview.md#the-interview)",
            "`standard`; in autopilot `quick`"),
    QUICK_THRESHOLD(Type.SHARE, "0.30", Topic.AUTOPILOT, "the ambiguity at which a quick interview ends"),
    STANDARD_THRESHOLD(Type.SHARE, "0.20", Topic.AUTOPILOT, "the ambiguity at which a standard one ends"),
    DEEP_THRESHOLD(Type.SHARE, "0.15", Topic.AUTOPILOT, "the ambiguity at which a deep one ends"),
    QUICK_MAX_ROUNDS(Type.COUNT, "5", Topic.AUTOPILOT, "the most questions of a quick interview"),
    STANDARD_MAX_ROUNDS(Type.COUNT, "12", Topic.AUTOPILOT, "the most questions of a standard one"),
    DEEP_MAX_ROUNDS(Type.COUNT, "20", Topic.AUTOPILOT, "the most questions of a deep one"),
    ENABLE_CHALLENGE_MODES(
            Type.FLAG, "true", Topic.AUTOPILOT, "let an interview [challenge the idea](interview.md#the-interview)"),
    PAUSE_AFTER_EXPANSION(Type.FLAG, "false", Topic.AUTOPILOT, "wait for you to read the specification"),
    PAUSE_AFTER_PLANNING(Type.FLAG, "false", Topic.AUTOPILOT, "wait for you to read the plan"),
    SKIP_QA(Type.FLAG, "false", Topic.AUTOPILOT, "the same as switching `qa` off"),
    SKIP_VALIDATION(Type.FLAG, "false", Topic.AUTOPILOT, "the same as switching `validation` off"),
    DELIBERATE(
            Type.FLAG,
            "false",
            Topic.AUTOPILOT,
            "a consensus plan needs a pre-mortem and a test plan",
            "where the goal sounds risky"),
    WORKER_COUNT(Type.COUNT, "2", Topic.AUTOPILOT, "`team`'s units side by side, unless `jobs` is given"),
    AGENT_TYPE(
            Type.TEXT,
            "executor",
            Topic.AUTOPILOT,
            "in your own settings, an agent such as `codex` makes that agent `team`'s workers"),
    MAX_RALPH_ITERATIONS(Type.COUNT, "10", Topic.AUTOPILOT, "how often the architect sits in the `verify` stage"),
    ROLES(
            Type.TABLE,
            null,
            Topic.AUTOPILOT,
            "[a model or an agent for each role](autopilot.md#an-agent-for-each-role); `--role`"),
    TIERS(Type.TABLE, null, Topic.AUTOPILOT, "a model or an agent for each tier of roles and units; `--role`"),
    WORKFLOWS(Type.WORKFLOWS, null, Topic.AUTOPILOT, "[your own workflows](autopilot.md#your-own-workflows)"),

    AGENT_CMD(Type.TEXT, "", Topic.OWN, "[any program](agents.md#any-program) as the agent"),
    HOST_REVIEWER(
            Type.TEXT,
            "",
            Topic.OWN,
            "`claude`, `codex`, `gemini`, `opencode` or `none`: the separate process that [reviews for a host](host.md#steps)",
            "the host's own client"),
    SECOND_MODEL(
            Type.TEXT, "", Topic.OWN, "the agent that may [cross-check reviews](autopilot.md#validation), or `none`"),
    PRICES(Type.TABLE, null, Topic.OWN, "[what models cost](api.md#cost-and-budgets)"),
    SANDBOX(Type.FLAG, "true", Topic.OWN, "`false` is a standing `--no-sandbox`"),
    NOTIFY(
            Type.TEXT,
            "",
            Topic.OWN,
            "a command that is run [when a run ends or starts waiting](terminal.md#being-told)"),
    NOTIFY_TIMEOUT(Type.DURATION, "10s", Topic.OWN, "how long that command may take"),
    TEMPORAL(Type.TEXT, "", Topic.OWN, "the server of a run on [workers](workers.md), as `HOST:PORT`"),
    NAMESPACE(Type.TEXT, "default", Topic.OWN, "Temporal's namespace"),
    STORE(Type.TEXT, "", Topic.OWN, "the git repository that [carries files](workers.md#the-store) to workers"),
    SHARE_UNCOMMITTED(Type.FLAG, "false", Topic.OWN, "let your uncommitted work go to that store"),
    HEARTBEAT_TIMEOUT(
            Type.DURATION, "30s", Topic.OWN, "how long a worker may be silent before its step goes to another"),
    PR(
            Type.FLAG,
            "false",
            Topic.OWN,
            "open a [pull request](pull-requests.md) whenever a run converges, unless it has `--no-pr`"),
    PR_REMOTE(Type.TEXT, "", Topic.OWN, "the remote that a pull request is pushed to", "where your branch goes"),

    ENV_FILES(Type.FLAG, "false", Topic.GRANTS, "opens the checkout's untracked `.env` and `.env.*` files"),
    SERVICES(
            Type.FLAG,
            "false",
            Topic.GRANTS,
            "opens the host's Unix sockets, such as Docker's or a database's; checks then run one at a time"),
    READ(Type.LIST, null, Topic.GRANTS, "opens these paths, read-only"),
    VARIABLES(Type.LIST, null, Topic.GRANTS, "passes on these variables, though their names look like credentials"),
    BROWSER(
            Type.TEXT,
            "",
            Topic.GRANTS,
            "the program of [the browser](audit.md#what-the-browser-may-reach)",
            "Chrome or Chromium on `PATH`"),
    APP_ORIGINS(Type.LIST, null, Topic.GRANTS, "what pages may load from besides the app; `audit --allow-origin`"),
    APP_LOGIN(Type.TEXT, "", Topic.GRANTS, "a saved login; `audit --login`");

    enum Scope {
        /** Anywhere, the repository's own file included. */
        PROJECT,
        /** Never in the repository's file: it loosens the sandbox or decides where keys go. */
        USER,
        /** Like {@link #USER}, and read afresh on every resume, so that it can be given or taken back in mid-run. */
        GRANT
    }

    /** A section of the manual, which also decides where its settings may be given. */
    enum Topic {
        PROJECT(Scope.PROJECT),
        RUN(Scope.PROJECT),
        WEB(Scope.PROJECT),
        BRIEFS(Scope.PROJECT),
        AUTOPILOT(Scope.PROJECT),
        OWN(Scope.USER),
        GRANTS(Scope.GRANT);

        private final Scope scope;

        Topic(Scope scope) {
            this.scope = scope;
        }
    }

    final Type type;
    final @Nullable String byDefault;
    final Topic topic;
    final Scope scope;

    /** In Markdown, with links to pages of the manual. */
    final String meaning;

    /** What holds when it is not set, if {@link #byDefault} doesn't tell; otherwise empty. */
    final String whenUnset;

    Setting(Type type, @Nullable String byDefault, Topic topic, String meaning) {
        this(type, byDefault, topic, meaning, "");
    }

    Setting(Type type, @Nullable String byDefault, Topic topic, String meaning, String whenUnset) {
        this.type = type;
        this.byDefault = byDefault;
        this.topic = topic;
        this.scope = topic.scope;
        this.meaning = meaning;
        this.whenUnset = whenUnset;
    }

    /** The default as a person could write it; empty if there is no such value. */
    String shownDefault() {
        return byDefault == null || !whenUnset.isEmpty() ? "" : byDefault;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
