package dev.setpoint;

import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A page of the manual, as a reader gets it. */
public record Page(Path file, Document html) {
    public static Page read(Path file) throws IOException {
        HtmlRenderer renderer = HtmlRenderer.builder()
                .extensions(List.of(HeadingAnchorExtension.create()))
                .build();
        return new Page(
                file, Jsoup.parse(renderer.render(Parser.builder().build().parse(Files.readString(file)))));
    }

    public static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>();
        for (String folder : List.of(".", "docs")) {
            for (Path file : Disk.list(Path.of(folder))) {
                String name = file.getFileName().toString();
                if (name.endsWith(".md") && (folder.equals("docs") || name.matches("(README|CHANGELOG).*"))) {
                    pages.add(read(file.normalize()));
                }
            }
        }
        return pages;
    }

    /** Its fenced blocks in one language. */
    public List<String> examples(String language) {
        return html.select("pre > code.language-" + language).stream()
                .map(Element::wholeText)
                .toList();
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
