package dev.setpoint.web;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The page's files, all of which are in the jar. */
final class Assets {
    private static final String CHART = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final Pattern OWN = Pattern.compile("(locales/)?[a-z-]+\\.(html|js|css|svg|json)");
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html",
            "js",
            "text/javascript",
            "css",
            "text/css",
            "svg",
            "image/svg+xml",
            "json",
            "application/json");

    private Assets() {}

    static Optional<Content> at(String path) throws IOException {
        String name = path.isEmpty() ? "index.html" : path;
        boolean chart = name.equals("uPlot.esm.js") || name.equals("uPlot.min.css");
        if (!chart && !OWN.matcher(name).matches()) {
            return Optional.empty();
        }
        try (InputStream in = Assets.class.getResourceAsStream(chart ? CHART + name : name)) {
            String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1)) + "; charset=utf-8";
            return in == null ? Optional.empty() : Optional.of(new Content(type, in.readAllBytes()));
        }
    }
}
