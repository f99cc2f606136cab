package dev.setpoint.cli;

import dev.setpoint.language.Language;
import dev.setpoint.workspace.Host;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options that every command takes, wherever they stand before {@code --}, and the arguments that remain. */
record GlobalOptions(boolean json, @Nullable String lang, List<String> arguments) {

    /** A property that is true if {@code --lang} chose the language, which then outranks a browser's. */
    static final String LANGUAGE_NAMED = "setpoint.languageNamed";

    static GlobalOptions of(List<String> all) {
        boolean json = false;
        String lang = null;
        List<String> arguments = new ArrayList<>();
        int options = all.contains("--") ? all.indexOf("--") : all.size();
        for (Iterator<String> rest = all.subList(0, options).iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (argument.equals("--json")) {
                json = true;
            } else if (argument.equals("--lang")) {
                lang = rest.hasNext() ? rest.next() : "";
            } else if (argument.startsWith("--lang=")) {
                lang = argument.substring("--lang=".length());
            } else {
                arguments.add(argument);
            }
        }
        arguments.addAll(all.subList(options, all.size()));
        return new GlobalOptions(json, lang, arguments);
    }

    /** The language that {@code --lang} names, or else the locale's. Nothing if {@code --lang} names none of ours. */
    Optional<Language> language(Host host) {
        if (lang != null) {
            return Language.named(lang);
        }
        return host.variable("LC_ALL")
                .or(() -> host.variable("LC_MESSAGES"))
                .or(() -> host.variable("LANG"))
                .flatMap(Language::named)
                .or(() -> Optional.of(Language.ENGLISH));
    }
}
