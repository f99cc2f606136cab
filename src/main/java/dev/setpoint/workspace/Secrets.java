package dev.setpoint.workspace;

import dev.setpoint.control.Reason;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys that Setpoint knows of, kept out of whatever it records. */
public final class Secrets {
    private static final Pattern NAME = Pattern.compile(
            "(?i)(.*_)?(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|PAT|CREDENTIALS?|AUTH|AUTHTOKEN|PGPASSWORD|DSN)(_\\d+|_ID)?"
                    + "|.*(SECRET|API_KEY|BEARER_TOKEN).*|ANTHROPIC_CUSTOM_HEADERS|OTEL_EXPORTER_OTLP_(.*_)?HEADERS");
    private static final Pattern SHAPE =
            Pattern.compile("\\b(sk-[\\w-]{20,}|gh[pousr]_\\w{30,}|github_pat_\\w{30,}|AIza[\\w-]{30,})");
    private static final Pattern MARK = Pattern.compile("\\[secret(?::(\\w+))?]");
    /** Values such as "true", "postgres" or a path are everywhere in ordinary text, and are no key. */
    private static final Pattern ORDINARY = Pattern.compile(".{0,7}|[a-z]{8,10}|(/[\\w.-]+){2,}");

    private static final char CUT = '…';

    private final Map<String, String> namesByValue =
            new TreeMap<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
    private final Map<String, String> environment;

    public Secrets(Map<String, String> environment) {
        this.environment = environment;
        environment.forEach((name, value) -> {
            if (named(name)) {
                add(name, value);
            }
        });
    }

    /** Whether a variable's name says that it holds a credential. */
    public static boolean named(String variable) {
        return NAME.matcher(variable).matches();
    }

    public synchronized void add(String name, String value) {
        if (!ORDINARY.matcher(value).matches()) {
            namesByValue.putIfAbsent(value, name);
        }
    }

    public synchronized String redact(String text) {
        String result = text;
        for (Map.Entry<String, String> secret : namesByValue.entrySet()) {
            result = result.replace(secret.getKey(), "[secret:" + secret.getValue() + "]");
            if (result.indexOf(CUT) >= 0) {
                result = withoutParts(result, secret.getKey());
            }
        }
        return result.length() < 20 ? result : SHAPE.matcher(result).replaceAll("[secret]");
    }

    /** Whether {@code text} holds what stands in for a key. */
    public static boolean marked(String text) {
        return MARK.matcher(text).find();
    }

    /** Text that was cut short can end, or begin, in the middle of a key. */
    private static String withoutParts(String text, String key) {
        String result = text;
        for (int length = Math.min(key.length() - 1, 4096); length >= 4; length--) {
            result = result.replace(key.substring(0, length) + CUT, "" + CUT)
                    .replace(CUT + key.substring(key.length() - length), "" + CUT);
        }
        return result;
    }

    /** Puts keys back into a recorded command, from the environment as it is now. */
    public String restore(String command) {
        return MARK.matcher(command).replaceAll(mark -> {
            String value = mark.group(1) == null ? null : environment.get(mark.group(1));
            if (value == null) {
                throw Reason.USAGE.halt("`" + command
                        + "` held a key, and keys are not recorded. Export the key as a variable, name that variable"
                        + " in the command, and give the command again.");
            }
            return Matcher.quoteReplacement(value);
        });
    }
}
