package dev.setpoint.agent.api;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Strategy;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** The built-in agent, on one model. */
public final class ApiAgent implements Agent {
    public static final String NAME = "api";

    private final Provider provider;
    private final String modelName;
    private final Host host;
    private final Options options;

    /**
     * What the settings say of it.
     *
     * @param window the model's context in tokens; 0 if the user gave none
     * @param mostOutput tokens in one reply
     * @param plainText whether it starts in the plain-text format, in place of tool calls
     * @param prices by model, as {@link Price#read} takes them
     */
    public record Options(
            int window, int mostOutput, Strategy strategy, boolean plainText, Map<String, String> prices) {
        public static final Options USUAL = new Options(0, 16_000, Strategy.HANDOFF, false, Map.of());
    }

    private ApiAgent(Provider provider, String modelName, Host host, Options options) {
        this.provider = provider;
        this.modelName = modelName;
        this.host = host;
        this.options = options;
    }

    /** On {@code PROVIDER/NAME}; or if that is empty, on the usual model of the first provider whose key is set. */
    public static ApiAgent of(String model, Host host) {
        String named = model.isEmpty()
                ? Provider.keyed(host)
                        .map(provider -> provider.prefix() + provider.usualModel)
                        .orElse("")
                : model;
        Provider provider = Provider.of(named)
                .filter(found -> named.matches("\\w+/[\\w/][\\w.:/@+-]*") && !named.contains(".."))
                .orElseThrow(() -> Reason.NO_AGENT.halt("The built-in agent needs --model PROVIDER/NAME"
                        + (model.isEmpty() ? "" : ", not \"" + Words.line(model, 80) + "\"")
                        + ". The providers are anthropic, openai, gemini and ollama, as in ollama/qwen3-coder."));
        provider.address(host);
        provider.key(host);
        return new ApiAgent(provider, named.substring(provider.prefix().length()), host, Options.USUAL);
    }

    public static boolean namesProvider(String model) {
        return Provider.of(model).isPresent();
    }

    /** The variable whose key would choose a provider. */
    public static Optional<String> keyFound(Host host) {
        return Provider.keyed(host).map(Provider::keyVariable);
    }

    public ApiAgent with(Options others) {
        return new ApiAgent(provider, modelName, host, others);
    }

    /** On another model, which is this one's provider's unless it names its own. */
    public ApiAgent beside(String model) {
        if (provider == Provider.OLLAMA && !namesProvider(model) && model.matches("(?i).*[:-]cloud")) {
            throw Reason.SETTINGS.halt(model
                    + " runs on Ollama's servers. To send your code there, name it in full: ollama/" + model + ".");
        }
        return of(namesProvider(model) ? model : provider.prefix() + model, host);
    }

    /** As {@code PROVIDER/NAME}. */
    public String model() {
        return provider.prefix() + modelName;
    }

    public String address() {
        return provider.address(host);
    }

    @Override
    public String name() {
        return "the built-in agent (" + model() + ")";
    }

    @Override
    public String choice() {
        return NAME;
    }

    @Override
    public boolean priced() {
        return Price.of(model(), options.prices()).isPresent();
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException {
        // Ollama sets memory aside for the whole window that it is asked for.
        int window = options.window() > 0 ? options.window() : provider == Provider.OLLAMA ? 32_768 : 200_000;
        Endpoint endpoint = new Endpoint(
                provider, modelName, address(), provider.key(host), window, Math.min(options.mostOutput(), window / 4));
        Allowance allowance =
                new Allowance(assignment.timeout(), workspace.pool(), observer, Price.of(model(), options.prices()));
        try {
            Toolbox toolbox = new Toolbox(workspace, assignment.readOnly(), observer, allowance, window);
            String said = new Dialogue(new Model(endpoint, allowance), toolbox, assignment, options, window).hold();
            return new Answer(Answer.Ending.DONE, said, allowance.spent());
        } catch (Ended ended) {
            String logIn = "Check " + provider.keyVariable() + " and " + provider.addressVariable;
            return new Answer(
                    ended.ending, ended.ending.told("The built-in agent", logIn, ended.reason), allowance.spent());
        }
    }
}
