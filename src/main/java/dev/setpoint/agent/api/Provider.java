package dev.setpoint.agent.api;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.workspace.Host;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A kind of model server, with the variables by which its own clients find it. */
enum Provider {
    ANTHROPIC(List.of("ANTHROPIC_API_KEY"), "ANTHROPIC_BASE_URL", "https://api.anthropic.com", "claude-sonnet-5-5"),
    OPENAI(List.of("OPENAI_API_KEY"), "OPENAI_BASE_URL", "https://api.openai.com/v1", "gpt-5"),
    GEMINI(
            List.of("GEMINI_API_KEY", "GOOGLE_API_KEY"),
            "GOOGLE_GEMINI_BASE_URL",
            "https://generativelanguage.googleapis.com",
            "gemini-pro-latest"),
    OLLAMA(List.of("OLLAMA_API_KEY"), "OLLAMA_HOST", "http://127.0.0.1:11434", "");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> keyVariables;

    final String addressVariable;
    private final String usualAddress;
    final String usualModel;

    Provider(List<String> keyVariables, String addressVariable, String usualAddress, String usualModel) {
        this.keyVariables = keyVariables;
        this.addressVariable = addressVariable;
        this.usualAddress = usualAddress;
        this.usualModel = usualModel;
    }

    /** The provider that {@code PROVIDER/NAME} names. */
    static Optional<Provider> of(String model) {
        return Stream.of(values())
                .filter(provider -> model.startsWith(provider.prefix()))
                .findFirst();
    }

    /** The first whose own key is set. {@code GOOGLE_API_KEY} may be for any of Google's services, so it chooses nothing. */
    static Optional<Provider> keyed(Host host) {
        return Stream.of(values())
                .filter(provider -> !provider.usualModel.isEmpty()
                        && host.variable(provider.keyVariable()).isPresent())
                .findFirst();
    }

    String prefix() {
        return Words.label(this) + "/";
    }

    String keyVariable() {
        return keyVariables.getFirst();
    }

    /** Empty for a server that may need none. */
    String key(Host host) {
        String key = keyVariables.stream()
                .flatMap(name -> host.variable(name).stream())
                .findFirst()
                .orElse("")
                .strip();
        if (!key.matches("\\p{Graph}*")) {
            throw Reason.AUTHENTICATION.halt(
                    keyVariable() + " holds a space or another character that no key has. Copy the key again.");
        }
        if (key.isEmpty() && this != OLLAMA && host.variable(addressVariable).isEmpty()) {
            throw Reason.AUTHENTICATION.halt(keyVariable() + " is not set. Export your key, or set " + addressVariable
                    + " to a server that needs none.");
        }
        return key;
    }

    String address(Host host) {
        String typed =
                host.variable(addressVariable).orElse(usualAddress).strip().replaceFirst("/+$", "");
        String address = this != OLLAMA || typed.contains("://")
                ? typed
                : "http://" + typed.replaceFirst("^(?=:)", "127.0.0.1") + (typed.matches(".*:\\d+") ? "" : ":11434");
        if (!address.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./~:%-]*)?")) {
            throw Reason.SETTINGS.halt(addressVariable + " must be an address such as " + usualAddress
                    + ", with no password or query in it.");
        }
        return address;
    }
}
