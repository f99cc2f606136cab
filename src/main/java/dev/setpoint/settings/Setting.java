package dev.setpoint.settings;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every setting, with its type, its default and where it may be given. Files and flags share this one table. */
public enum Setting {
    CHECKS(Type.LIST, null, Scope.PROJECT),
    SUITE(Type.LIST, null, Scope.PROJECT),
    REPORTS(Type.LIST, null, Scope.PROJECT),
    TESTS(Type.LIST, null, Scope.PROJECT),
    BUILD(Type.LIST, null, Scope.PROJECT),
    TYPES(Type.LIST, null, Scope.PROJECT),
    LINT(Type.LIST, null, Scope.PROJECT),
    COVERAGE(Type.LIST, null, Scope.PROJECT),
    SETUP(Type.TEXT, "", Scope.PROJECT),
    DEPENDENCIES(Type.LIST, null, Scope.PROJECT),

    APP_COMMAND(Type.TEXT, "", Scope.PROJECT),
    APP_FOLDER(Type.TEXT, "", Scope.PROJECT),
    APP_PAGES(Type.LIST, null, Scope.PROJECT),
    APP_TIMEOUT(Type.DURATION, "90s", Scope.PROJECT),
    PAGE_TIMEOUT(Type.DURATION, "20s", Scope.PROJECT),
    DESIGN_TOKENS(Type.LIST, null, Scope.PROJECT),
    BUDGET_LCP(Type.DURATION, "2500ms", Scope.PROJECT),
    BUDGET_CLS(Type.SHARE, "0.1", Scope.PROJECT),
    BUDGET_INTERACTION(Type.DURATION, "200ms", Scope.PROJECT),
    BUDGET_BUNDLE_KB(Type.COUNT, "250", Scope.PROJECT),
    BUDGET_LIGHTHOUSE(Type.SHARE, "0", Scope.PROJECT),
    AUDITS(Type.LIST, null, Scope.PROJECT),

    AGENT(Type.TEXT, "", Scope.PROJECT),
    MODEL(Type.TEXT, "", Scope.PROJECT),
    MAX_ATTEMPTS(Type.COUNT, "10", Scope.PROJECT),
    MAX_TURNS(Type.COUNT, "100", Scope.PROJECT),
    MAX_TIME(Type.DURATION, "4h", Scope.PROJECT),
    MAX_COST(Type.AMOUNT, "50", Scope.PROJECT),
    MAX_TOKENS(Type.COUNT, "0", Scope.PROJECT),
    TURN_TIMEOUT(Type.DURATION, "30m", Scope.PROJECT),
    CHECK_TIMEOUT(Type.DURATION, "30m", Scope.PROJECT),
    SUPERVISED(Type.FLAG, "false", Scope.PROJECT),

    ALLOW_TEST_CHANGES(Type.LIST, null, Scope.PROJECT),
    WORKFLOW(Type.TEXT, "", Scope.PROJECT),
    JOBS(Type.COUNT, "4", Scope.PROJECT),
    WAIT_ON_RED(Type.FLAG, "false", Scope.PROJECT),
    CONTEXT(Type.STRATEGY, "handoff", Scope.PROJECT),
    CONTEXT_WINDOW(Type.COUNT, "200000", Scope.PROJECT),
    MAX_OUTPUT_TOKENS(Type.COUNT, "16000", Scope.PROJECT),
    EDIT_FORMAT(Type.FORMAT, "tools", Scope.PROJECT),
    HELD_OUT(Type.FLAG, "false", Scope.PROJECT),
    FORBIDDEN_READ(Type.LIST, null, Scope.PROJECT),
    REVIEW_SAMPLES(Type.COUNT, "1", Scope.PROJECT),
    SKILLS(Type.LIST, null, Scope.PROJECT),
    UNIT_CONSTRAINTS(Type.COUNT, "5", Scope.PROJECT),
    UNIT_TOPICS(Type.COUNT, "5", Scope.PROJECT),
    UNIT_STEPS(Type.COUNT, "7", Scope.PROJECT),
    UNIT_CHILDREN(Type.COUNT, "7", Scope.PROJECT),
    UNIT_VARIETY(Type.COUNT, "60", Scope.PROJECT),
    WORKFLOWS(Type.WORKFLOWS, null, Scope.PROJECT),
    ROLES(Type.TABLE, null, Scope.PROJECT),
    TIERS(Type.TABLE, null, Scope.PROJECT),
    SWITCH_OFF(Type.PIECES, null, Scope.PROJECT),
    DELIBERATE(Type.FLAG, "false", Scope.PROJECT),
    MAX_QA_CYCLES(Type.COUNT, "5", Scope.PROJECT),
    MAX_VALIDATION_ROUNDS(Type.COUNT, "3", Scope.PROJECT),
    INTERVIEW_DEPTH(Type.DEPTH, "standard", Scope.PROJECT),
    QUICK_THRESHOLD(Type.SHARE, "0.30", Scope.PROJECT),
    STANDARD_THRESHOLD(Type.SHARE, "0.20", Scope.PROJECT),
    DEEP_THRESHOLD(Type.SHARE, "0.15", Scope.PROJECT),
    QUICK_MAX_ROUNDS(Type.COUNT, "5", Scope.PROJECT),
    STANDARD_MAX_ROUNDS(Type.COUNT, "12", Scope.PROJECT),
    DEEP_MAX_ROUNDS(Type.COUNT, "20", Scope.PROJECT),
    ENABLE_CHALLENGE_MODES(Type.FLAG, "true", Scope.PROJECT),
    PAUSE_AFTER_EXPANSION(Type.FLAG, "false", Scope.PROJECT),
    PAUSE_AFTER_PLANNING(Type.FLAG, "false", Scope.PROJECT),
    SKIP_QA(Type.FLAG, "false", Scope.PROJECT),
    SKIP_VALIDATION(Type.FLAG, "false", Scope.PROJECT),
    MAX_RALPH_ITERATIONS(Type.COUNT, "10", Scope.PROJECT),
    WORKER_COUNT(Type.COUNT, "2", Scope.PROJECT),
    AGENT_TYPE(Type.TEXT, "executor", Scope.PROJECT),
    HOST_REVIEWER(Type.TEXT, "", Scope.USER),
    SECOND_MODEL(Type.TEXT, "", Scope.USER),
    PRICES(Type.TABLE, null, Scope.USER),
    PR_BASE(Type.TEXT, "", Scope.PROJECT),
    PR_DRAFT(Type.FLAG, "false", Scope.PROJECT),
    PR(Type.FLAG, "false", Scope.USER),
    PR_REMOTE(Type.TEXT, "", Scope.USER),
    TEMPORAL(Type.TEXT, "", Scope.USER),
    NAMESPACE(Type.TEXT, "default", Scope.USER),
    STORE(Type.TEXT, "", Scope.USER),
    SHARE_UNCOMMITTED(Type.FLAG, "false", Scope.USER),
    HEARTBEAT_TIMEOUT(Type.DURATION, "30s", Scope.USER),
    AGENT_CMD(Type.TEXT, "", Scope.USER),
    SANDBOX(Type.FLAG, "true", Scope.USER),

    ENV_FILES(Type.FLAG, "false", Scope.GRANT),
    SERVICES(Type.FLAG, "false", Scope.GRANT),
    BROWSER(Type.TEXT, "", Scope.GRANT),
    APP_ORIGINS(Type.LIST, null, Scope.GRANT),
    APP_LOGIN(Type.TEXT, "", Scope.GRANT),
    READ(Type.LIST, null, Scope.GRANT),
    VARIABLES(Type.LIST, null, Scope.GRANT);

    enum Scope {
        /** Anywhere, the repository's own file included. */
        PROJECT,
        /** Never in the repository's file: it loosens the sandbox or decides where keys go. */
        USER,
        /** Like {@link #USER}, and read afresh on every resume, so that it can be given or taken back in mid-run. */
        GRANT
    }

    final Type type;
    final @Nullable String byDefault;
    final Scope scope;

    Setting(Type type, @Nullable String byDefault, Scope scope) {
        this.type = type;
        this.byDefault = byDefault;
        this.scope = scope;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
