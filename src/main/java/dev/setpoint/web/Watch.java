package dev.setpoint.web;

import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.language.Language;
import dev.setpoint.service.Follower;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Follows one run's journal for all the pages that show it. */
final class Watch {
    private final RunFolder folder;
    private final Map<Language, Map<String, String>> lasting = new EnumMap<>(Language.class);
    private final Map<String, String> chinese = new HashMap<>();
    private Timeline timeline;
    private Follower follower;

    Watch(RunFolder folder) {
        this.folder = folder;
        this.timeline = new Timeline(folder);
        this.follower = new Follower(folder, this::accept, timeline::accept);
    }

    /** Each panel's JSON, by its name. */
    synchronized Map<String, String> panels(Language language) throws IOException {
        // Asked before and after: a run that starts or ends meanwhile would otherwise seem to have been killed.
        boolean held = folder.running();
        Panels panels = current(language);
        if (!lasting.containsKey(language)) {
            lasting.put(language, json(panels.lasting()));
        }
        Map<String, String> all =
                json(panels.passing(RunFolder.state(panels.run().ended(), held || folder.running())));
        all.putAll(lasting.get(language));
        return all;
    }

    synchronized TurnDetail turn(String key, Language language) throws IOException {
        return TurnDetail.of(current(language), key);
    }

    synchronized RunState run() throws IOException {
        if (follower.overtaken()) {
            timeline = new Timeline(folder);
            follower = new Follower(folder, this::accept, timeline::accept);
        }
        return follower.state();
    }

    private Panels current(Language language) throws IOException {
        return new Panels(
                run(),
                timeline,
                language == Language.ENGLISH
                        ? text -> text
                        : text -> chinese.computeIfAbsent(text, language::translate));
    }

    private void accept(Event event) {
        timeline.accept(event);
        lasting.clear();
    }

    private static Map<String, String> json(Map<String, Object> panels) {
        Map<String, String> texts = new TreeMap<>();
        panels.forEach((name, panel) -> texts.put(name, Json.text(panel)));
        return texts;
    }
}
