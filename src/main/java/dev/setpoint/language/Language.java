package dev.setpoint.language;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A language in which runs are shown. */
public enum Language {
    ENGLISH(Locale.ENGLISH, "(?i)en([-_.@].*)?"),
    CHINESE(Locale.SIMPLIFIED_CHINESE, "(?i)zh([-_](CN|SG|Hans([-_]\\w+)?))?([.@].*)?");

    @SuppressWarnings("ImmutableEnumChecker")
    private final Locale locale;

    private final String names;

    Language(Locale locale, String names) {
        this.locale = locale;
        this.names = names;
    }

    /** The language that a tag such as {@code zh-CN}, or a locale such as {@code zh_CN.UTF-8}, names. */
    public static Optional<Language> named(String name) {
        return Stream.of(values()).filter(known -> name.matches(known.names)).findFirst();
    }

    /** The language of whoever started this process. */
    public static Language displayed() {
        return Locale.getDefault(Locale.Category.DISPLAY).equals(CHINESE.locale) ? CHINESE : ENGLISH;
    }

    public Locale locale() {
        return locale;
    }

    /**
     * {@code wording}, which Setpoint wrote in English, in this language, line by line. What it quotes stays as it is,
     * and so does a line that the catalogue doesn't know.
     */
    public String translate(String wording) {
        return this == ENGLISH ? wording : Chinese.CATALOGUE.translate(wording);
    }

    /** Loaded on first use. */
    static final class Chinese {
        static final List<String> FILES = List.of(
                "zh/labels.txt",
                "zh/signals.txt",
                "zh/reports.txt",
                "zh/stops.txt",
                "zh/dossier.txt",
                "zh/workers.txt");
        static final Catalogue CATALOGUE = Catalogue.load(FILES);

        private Chinese() {}
    }
}
