package dev.setpoint.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.agent.Agents;
import dev.setpoint.agent.Cast;
import dev.setpoint.agent.Strategy;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Rules;
import dev.setpoint.plan.Workflow;
import dev.setpoint.sensor.Meter;
import dev.setpoint.sensor.audit.Audits;
import dev.setpoint.sensor.audit.Rig;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Grants;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that were given for some settings. Layers are stacked: the user's file, the repository's, then flags. */
public record Settings(ObjectNode values) {

    public static Settings none() {
        return new Settings(Json.object());
    }

    /** These settings and one from the command line; unchanged if {@code value} is null or an empty list. */
    public Settings with(Setting setting, @Nullable Object value) {
        if (value == null || value.equals(List.of())) {
            return this;
        }
        JsonNode read = setting.type
                .read(Json.tree(value))
                .orElseThrow(() -> Reason.USAGE.halt("--" + (setting == Setting.CHECKS ? "check" : Words.label(setting))
                        + " must be " + (setting.type == Type.LIST ? "more than blanks" : setting.type.expected)
                        + ", not \"" + value + "\"."));
        return new Settings(values.deepCopy().set(setting.key(), read));
    }

    /** These settings, with {@code upper}'s in their place wherever it has any. */
    public Settings under(Settings upper) {
        ObjectNode merged = values.deepCopy();
        if (upper.has(Setting.AGENT) || upper.has(Setting.AGENT_CMD)) {
            // A model belongs to the agent that it was named for.
            boolean another = has(Setting.AGENT) && !text(Setting.AGENT).equals(upper.text(Setting.AGENT));
            // The user's own command still reviews for a host.
            boolean hosted = upper.text(Setting.AGENT).equals(Cast.HOST);
            merged.remove(List.of(
                    Setting.AGENT.key(), hosted ? "" : Setting.AGENT_CMD.key(), another ? Setting.MODEL.key() : ""));
        }
        upper.values
                .properties()
                .forEach(field -> merged.set(
                        field.getKey(),
                        merged.get(field.getKey()) instanceof ObjectNode lower
                                        && field.getValue() instanceof ObjectNode table
                                ? lower.setAll(table)
                                : field.getValue()));
        return new Settings(merged);
    }

    /**
     * The user's settings, the repository's and the flags, as one. The repository overrides the user, except in who sees the code
     * and in what may be spent.
     */
    public static Settings stacked(Settings user, Settings project, Settings flags, Host host) {
        Settings own = user.under(flags);
        List<Setting> models = List.of(Setting.MODEL, Setting.ROLES, Setting.TIERS);
        boolean forAnother = project.has(Setting.AGENT)
                && !project.text(Setting.AGENT).equals(user.text(Setting.AGENT))
                && Stream.of(Setting.AGENT, Setting.AGENT_CMD, Setting.MODEL).anyMatch(user::has);
        Settings theirs = project;
        // For the built-in agent, a model's name alone can choose a vendor.
        if (forAnother
                || Agents.builtIn(
                        own.text(Setting.AGENT), own.text(Setting.AGENT_CMD), own.text(Setting.MODEL), host)) {
            theirs = new Settings(theirs.without(Setting.AGENT).values.without(keys(models)));
        }
        Budget ceiling = user.budget();
        Budget asked = project.budget();
        if (asked.cost() > ceiling.cost()) {
            theirs = theirs.without(Setting.MAX_COST);
        }
        if (asked.tokens() > (ceiling.tokens() > 0 ? ceiling.tokens() : Budget.UNPRICED_TOKENS)) {
            theirs = theirs.without(Setting.MAX_TOKENS);
        }
        return user.under(theirs)
                .under(new Settings(user.values.deepCopy().retain(keys(models))))
                .under(flags);
    }

    private static List<String> keys(List<Setting> settings) {
        return settings.stream().map(Setting::key).toList();
    }

    public Settings without(Setting setting) {
        return new Settings(values.deepCopy().without(setting.key()));
    }

    /** These settings, with the grants that {@code current} has now. */
    public Settings regranted(Settings current) {
        List<String> grants = Stream.of(Setting.values())
                .filter(setting -> setting.scope == Setting.Scope.GRANT)
                .map(Setting::key)
                .toList();
        return new Settings(values.deepCopy()
                .remove(grants)
                .setAll(current.values.deepCopy().retain(grants)));
    }

    /** These settings with every text and list item passed through {@code change}. */
    public Settings map(UnaryOperator<String> change) {
        ObjectNode changed = values.deepCopy();
        for (Setting setting : Setting.values()) {
            if (has(setting) && setting.type == Type.TEXT) {
                changed.put(setting.key(), change.apply(text(setting)));
            } else if (has(setting) && setting.type == Type.LIST) {
                list(setting).stream().map(change).forEach(changed.putArray(setting.key())::add);
            } else if (has(setting) && setting.type == Type.TABLE) {
                table(setting)
                        .forEach((name, text) ->
                                changed.withObjectProperty(setting.key()).put(name, change.apply(text)));
            }
        }
        return new Settings(changed);
    }

    public boolean has(Setting setting) {
        return values.has(setting.key());
    }

    public String text(Setting setting) {
        return has(setting) ? values.path(setting.key()).asText() : requireNonNull(setting.byDefault);
    }

    public List<String> list(Setting setting) {
        return values.path(setting.key()).valueStream().map(JsonNode::asText).toList();
    }

    public Map<String, String> table(Setting setting) {
        Map<String, String> table = new TreeMap<>();
        values.path(setting.key())
                .properties()
                .forEach(field -> table.put(field.getKey(), field.getValue().asText()));
        return table;
    }

    /** The workflow that was named, less what is switched off; nothing if code is to choose. */
    public Optional<Workflow> workflow() {
        String name = text(Setting.WORKFLOW);
        JsonNode own = values.path(Setting.WORKFLOWS.key());
        Optional<Workflow> named = Workflow.builtIn(name)
                .or(() -> Optional.of(own.path(name))
                        .filter(JsonNode::isArray)
                        .map(stages -> Workflow.own(
                                name, stages.valueStream().map(JsonNode::asText).toList())));
        if (named.isEmpty() && !name.isEmpty()) {
            throw Reason.USAGE.halt("There is no workflow called \"" + name + "\". "
                    + UserFile.suggestion(
                            name,
                            "workflows",
                            Stream.concat(
                                            Workflow.BUILT_IN.stream(),
                                            own.propertyStream().map(Map.Entry::getKey))
                                    .toList()));
        }
        return named.map(workflow -> workflow.without(switchedOff()));
    }

    public Set<Piece> switchedOff() {
        return Stream.of(Piece.values())
                .filter(piece -> list(Setting.SWITCH_OFF).contains(Words.label(piece))
                        || (piece == Piece.QA && flag(Setting.SKIP_QA))
                        || (piece == Piece.VALIDATION && flag(Setting.SKIP_VALIDATION)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public Strategy strategy() {
        return switchedOff().contains(Piece.RESET)
                ? Strategy.COMPACTION
                : Strategy.valueOf(text(Setting.CONTEXT).toUpperCase(Locale.ROOT));
    }

    public ApiAgent.Options api() {
        return new ApiAgent.Options(
                has(Setting.CONTEXT_WINDOW) ? count(Setting.CONTEXT_WINDOW) : 0,
                count(Setting.MAX_OUTPUT_TOKENS),
                strategy(),
                text(Setting.EDIT_FORMAT).equals("text"),
                table(Setting.PRICES));
    }

    /** How many units may run side by side. */
    public int jobs() {
        return count(text(Setting.WORKFLOW).equals("team") && !has(Setting.JOBS) ? Setting.WORKER_COUNT : Setting.JOBS);
    }

    public boolean flag(Setting setting) {
        return Boolean.parseBoolean(text(setting));
    }

    public int count(Setting setting) {
        return (int) Math.min(Long.parseLong(text(setting)), Integer.MAX_VALUE - 1);
    }

    public Duration duration(Setting setting) {
        return Type.duration(text(setting));
    }

    /** The most tokens that a brief may have. */
    public int briefTokens() {
        return limits().usable();
    }

    public Budget budget() {
        return new Budget(
                count(Setting.MAX_TURNS),
                duration(Setting.MAX_TIME),
                Double.parseDouble(text(Setting.MAX_COST)),
                Long.parseLong(text(Setting.MAX_TOKENS)));
    }

    public Rules.Limits limits() {
        return new Rules.Limits(
                count(Setting.CONTEXT_WINDOW),
                count(Setting.UNIT_CONSTRAINTS),
                count(Setting.UNIT_TOPICS),
                count(Setting.UNIT_STEPS),
                count(Setting.UNIT_CHILDREN),
                count(Setting.UNIT_VARIETY));
    }

    /** Whether a workflow takes the same steps under both, so that a journal made under one replays under the other. */
    public boolean sameCourse(Settings other) {
        return list(Setting.ALLOW_TEST_CHANGES).equals(other.list(Setting.ALLOW_TEST_CHANGES))
                && has(Setting.INTERVIEW_DEPTH) == other.has(Setting.INTERVIEW_DEPTH)
                && switchedOff().equals(other.switchedOff())
                && Stream.of(
                                Setting.SECOND_MODEL,
                                Setting.INTERVIEW_DEPTH,
                                Setting.SUPERVISED,
                                Setting.WAIT_ON_RED,
                                Setting.CONTEXT,
                                Setting.HELD_OUT)
                        .allMatch(setting -> text(setting).equals(other.text(setting)));
    }

    public Grants grants(Host host) {
        return new Grants(
                flag(Setting.ENV_FILES),
                flag(Setting.SERVICES),
                list(Setting.READ).stream().map(host::typed).toList(),
                list(Setting.VARIABLES),
                Depot.folder(text(Setting.STORE)).stream().toList(),
                true);
    }

    /** Whether steps go to workers. A host's never do: it works in the checkout. */
    public boolean onWorkers() {
        return !text(Setting.TEMPORAL).isEmpty() && !text(Setting.AGENT).equals(Cast.HOST);
    }

    /** All that a run tells a worker. With no {@code setup}, the usual command stands in for the packages that are installed here. */
    public Settings forWorkers(Store store, Start start) throws IOException {
        String setup = text(Setting.SETUP).isEmpty() ? Pool.usualSetup(store, start) : text(Setting.SETUP);
        return ofTheProject().without(Setting.SETUP).with(Setting.SETUP, setup.isEmpty() ? null : setup);
    }

    /** Those that say how the project is installed, served and measured, and nothing of agents, keys or the sandbox. */
    Settings ofTheProject() {
        return new Settings(values.deepCopy()
                .retain(Stream.of(
                                Setting.REPORTS,
                                Setting.SETUP,
                                Setting.DEPENDENCIES,
                                Setting.CHECK_TIMEOUT,
                                Setting.APP_COMMAND,
                                Setting.APP_FOLDER,
                                Setting.APP_PAGES,
                                Setting.APP_TIMEOUT,
                                Setting.PAGE_TIMEOUT,
                                Setting.DESIGN_TOKENS,
                                Setting.BUDGET_LCP,
                                Setting.BUDGET_CLS,
                                Setting.BUDGET_INTERACTION,
                                Setting.BUDGET_BUNDLE_KB,
                                Setting.BUDGET_LIGHTHOUSE)
                        .map(Setting::key)
                        .toList()));
    }

    /** {@code evidence} is the folder for screenshots and the app's log. */
    public Audits audits(Pool pool, Meter meter, Path evidence) {
        return new Audits(pool, meter, rig(), duration(Setting.CHECK_TIMEOUT), evidence);
    }

    public Rig rig() {
        return new Rig(
                text(Setting.APP_COMMAND),
                text(Setting.APP_FOLDER),
                duration(Setting.APP_TIMEOUT),
                list(Setting.APP_PAGES),
                list(Setting.DESIGN_TOKENS),
                new Rig.Budgets(
                        duration(Setting.BUDGET_LCP),
                        Double.parseDouble(text(Setting.BUDGET_CLS)),
                        duration(Setting.BUDGET_INTERACTION),
                        count(Setting.BUDGET_BUNDLE_KB),
                        Double.parseDouble(text(Setting.BUDGET_LIGHTHOUSE))),
                new Browser.Options(
                        text(Setting.BROWSER),
                        list(Setting.APP_ORIGINS),
                        text(Setting.APP_LOGIN),
                        duration(Setting.PAGE_TIMEOUT),
                        flag(Setting.SANDBOX)));
    }

    public Pool.Setup setup() {
        return new Pool.Setup(text(Setting.SETUP), list(Setting.DEPENDENCIES), duration(Setting.CHECK_TIMEOUT));
    }
}
