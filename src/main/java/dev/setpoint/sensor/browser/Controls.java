package dev.setpoint.sensor.browser;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import dev.setpoint.brief.Template;
import dev.setpoint.control.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What an agent can do with a tab, as commands of a few words. None runs a script, or leaves the site. */
public final class Controls {
    private static final Map<String, Integer> OPERANDS = Map.of(
            "look",
            0,
            "open",
            1,
            "click",
            1,
            "hover",
            1,
            "fill",
            2,
            "select",
            2,
            "press",
            1,
            "width",
            1,
            "respond",
            2,
            "screenshot",
            0);
    private static final List<AriaRole> NAMED = List.of(
            AriaRole.BUTTON,
            AriaRole.LINK,
            AriaRole.TAB,
            AriaRole.MENUITEM,
            AriaRole.TEXTBOX,
            AriaRole.COMBOBOX,
            AriaRole.CHECKBOX,
            AriaRole.RADIO);
    private static final int MOST_OF_A_PAGE = 12_000;
    private static final double PATIENCE_MILLIS = 5000;

    /** {@code done} is false if the command had no effect. */
    public record Outcome(boolean done, String text) {}

    private final Browser browser;
    private final Tab tab;
    private final List<String> dialogs = new ArrayList<>();

    private boolean looked;
    private boolean operable;
    private boolean operated;

    public Controls(Browser browser) throws IOException {
        this.browser = browser;
        this.tab = browser.open("");
        tab.page().onDialog(dialog -> {
            dialogs.add("A dialog was accepted: " + dialog.message());
            dialog.accept();
        });
    }

    /** {@code picture} is where a screenshot would go. */
    public Outcome perform(List<String> words, Path picture) throws IOException {
        int operands = OPERANDS.getOrDefault(words.getFirst(), -1);
        boolean body = words.getFirst().equals("respond") && words.size() == 4;
        if (words.size() - 1 != operands && !body) {
            return new Outcome(
                    false,
                    "That is no command. Quote any words that belong together.\n"
                            + Template.resource("browser/usage.txt"));
        }
        try {
            return browser.within(() -> {
                try {
                    String shown = act(words, picture);
                    looked |= !words.getFirst().matches("width|respond");
                    operated |= words.getFirst().matches("click|fill|select|press");
                    operable |= !operated
                            && tab.page()
                                            .locator(
                                                    ":is(button, input, select, textarea, [role=button]):visible:not(:disabled)")
                                            .count()
                                    > 0;
                    return new Outcome(true, shown);
                } catch (PlaywrightException e) {
                    return new Outcome(false, Tab.cause(e) + "\n" + shown());
                } catch (NumberFormatException e) {
                    return new Outcome(false, e.getMessage() + ".");
                }
            });
        } catch (UnavailableException e) {
            return new Outcome(false, e.getMessage());
        }
    }

    /** Whether any page has been looked at. */
    public boolean looked() {
        return looked;
    }

    /** Whether it has only looked, at pages that had controls to try. */
    public boolean untried() {
        return operable && !operated;
    }

    private String act(List<String> words, Path picture) throws IOException {
        Page page = tab.page();
        switch (words.getFirst()) {
            case "open" -> tab.go(words.get(1));
            case "click" -> find(words.get(1)).click(new Locator.ClickOptions().setTimeout(PATIENCE_MILLIS));
            case "hover" -> find(words.get(1)).hover(new Locator.HoverOptions().setTimeout(PATIENCE_MILLIS));
            case "fill" -> find(words.get(1)).fill(words.get(2), new Locator.FillOptions().setTimeout(PATIENCE_MILLIS));
            case "select" ->
                find(words.get(1))
                        .selectOption(words.get(2), new Locator.SelectOptionOptions().setTimeout(PATIENCE_MILLIS));
            case "press" -> page.keyboard().press(words.get(1));
            case "width" -> tab.resize(number(words.get(1), 200, 2 * Tab.WIDE));
            case "respond" -> respond(words.get(1), number(words.get(2), 0, 599), words.size() > 3 ? words.get(3) : "");
            case "screenshot" -> {
                return tab.screenshot(picture).toString();
            }
            default -> {}
        }
        try {
            tab.settle();
        } catch (UnavailableException restless) {
            return restless.getMessage() + "\n" + shown();
        }
        return shown();
    }

    private static int number(String word, int least, int most) {
        int number = word.matches("\\d{1,4}") ? Integer.parseInt(word) : -1;
        if (number < least || number > most) {
            throw new NumberFormatException("Give a number from " + least + " to " + most);
        }
        return number;
    }

    private void respond(String glob, int status, String body) {
        tab.page().unroute(glob);
        if (status > 0) {
            tab.page()
                    .route(
                            glob,
                            route -> route.fulfill(new Route.FulfillOptions()
                                    .setStatus(status)
                                    .setContentType("application/json")
                                    .setBody(body)));
        }
    }

    private Locator find(String target) {
        Page page = tab.page();
        Locator named = NAMED.stream()
                .map(role -> page.getByRole(
                        role, new Page.GetByRoleOptions().setName(target).setExact(true)))
                .reduce(page.getByLabel(target, new Page.GetByLabelOptions().setExact(true)), Locator::or);
        Locator found = target.matches("(?s)(role|css)=.*")
                ? page.locator(target)
                : named.count() > 0 ? named : page.getByText(target);
        int count = found.count();
        if (count != 1) {
            throw new PlaywrightException(
                    count == 0
                            ? "Nothing on the page is called that"
                            : count + " elements match; pick one with a selector that ends in >> nth=0");
        }
        return found;
    }

    private String shown() {
        Page page = tab.page();
        List<String> lines = new ArrayList<>(dialogs);
        dialogs.clear();
        tab.problems().stream()
                .limit(10)
                .forEach(problem -> lines.add(Words.label(problem.kind()) + ": " + Words.line(problem.message(), 300)));
        lines.add("Page " + tab.local(page.url()) + ":");
        lines.add(Words.head(page.locator("body").ariaSnapshot(), MOST_OF_A_PAGE));
        return String.join("\n", lines);
    }
}
