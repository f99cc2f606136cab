package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Disk;
import dev.setpoint.language.Language;
import dev.setpoint.service.Build;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point. Every failure becomes one message and an exit code. */
public final class Main {
    static final List<String> COMMANDS = List.of(
            "run",
            "check",
            "audit",
            "demo",
            "status",
            "log",
            "diff",
            "report",
            "ui",
            "resume",
            "steer",
            "answer",
            "approve",
            "reject",
            "cancel",
            "apply",
            "pr",
            "verify",
            "interview",
            "plan",
            "qa",
            "review",
            "next",
            "submit",
            "lessons",
            "inspect",
            "init",
            "doctor",
            "completion",
            "clean",
            "calibrate",
            "schema",
            "worker",
            "mcp",
            "install");

    private Main() {}

    static Subcommand command(String name) {
        return switch (name) {
            case "run" -> new RunCommand();
            case "check" -> new CheckCommand();
            case "audit" -> new AuditCommand();
            case "demo" -> new DemoCommand();
            case "status" -> new StatusCommand();
            case "log" -> new LogCommand();
            case "diff" -> new DiffCommand();
            case "report" -> new ReportCommand();
            case "ui" -> new UiCommand();
            case "resume" -> new ContinueCommand.Resume();
            case "steer" -> new SteerCommand();
            case "interview" -> new InterviewCommand();
            case "plan" -> new PlanCommand();
            case "qa" -> new QaCommand();
            case "review" -> new ReviewCommand();
            case "next" -> new NextCommand();
            case "submit" -> new SubmitCommand();
            case "lessons" -> new LessonsCommand();
            case "answer" -> new ContinueCommand.Answer();
            case "approve" -> new ContinueCommand.Approve();
            case "reject" -> new ContinueCommand.Reject();
            case "cancel" -> new CancelCommand();
            case "apply" -> new ApplyCommand();
            case "pr" -> new PrCommand();
            case "verify" -> new VerifyCommand();
            case "inspect" -> new InspectCommand();
            case "init" -> new InitCommand();
            case "doctor" -> new DoctorCommand();
            case "completion" -> new CompletionCommand();
            case "clean" -> new CleanCommand();
            case "calibrate" -> new CalibrateCommand();
            case "schema" -> new SchemaCommand();
            case "worker" -> new WorkerCommand();
            case "mcp" -> new McpCommand();
            case "install" -> new InstallCommand();
            default ->
                throw Reason.USAGE.halt(
                        "There is no command \"" + name + "\". The commands are: " + String.join(", ", COMMANDS) + ".");
        };
    }

    public static void main(String[] args) {
        GlobalOptions options = GlobalOptions.of(List.of(args));
        Host host = Host.current();
        Optional<Language> language = options.language(host);
        Locale.setDefault(
                Locale.Category.DISPLAY, language.orElse(Language.ENGLISH).locale());
        if (options.lang() != null) {
            System.setProperty(GlobalOptions.LANGUAGE_NAMED, "true");
        }
        Console console = new Console(host, options.json());
        console.exit(
                language.isPresent()
                        ? execute(options.arguments(), console)
                        : console.fail(new Stop(
                                Reason.USAGE,
                                "There is no language \"" + options.lang() + "\". Use --lang en or --lang zh.")));
    }

    static int execute(List<String> arguments, Console console) {
        int exitCode;
        try {
            exitCode = dispatch(arguments, console);
        } catch (Halt halt) {
            exitCode = console.fail(halt.stop());
        } catch (IOException | UncheckedIOException e) {
            exitCode = console.fail(console.interrupted() ? Stop.CANCELLED : Disk.trouble(e));
        } catch (RuntimeException | Error e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            exitCode = console.fail(new Stop(
                    Reason.INTERNAL,
                    "This is a bug in Setpoint. The journal is intact, so a run can be resumed.\n" + trace));
        }
        return exitCode;
    }

    /** Only the named command is ever described to picocli, which would otherwise be most of the start-up time. */
    private static int dispatch(List<String> arguments, Console console) throws IOException {
        String first = arguments.isEmpty() ? "help" : arguments.getFirst();
        if (first.equals("--version") || first.equals("-V")) {
            console.say("setpoint " + Build.current().version());
            return 0;
        }
        if (first.matches("help|--help|-h")) {
            console.say(
                    arguments.size() > 1
                            ? parser(arguments.get(1), command(arguments.get(1)))
                                    .getUsageMessage(CommandLine.Help.Ansi.OFF)
                            : overview());
            return arguments.isEmpty() ? Outcome.ERROR.exitCode() : 0;
        }
        if (first.equals("status") && KeptStatus.shown(arguments, console)) {
            return 0;
        }
        Subcommand command = command(first);
        CommandLine parser = parser(first, command);
        try {
            ParseResult parsed =
                    parser.parseArgs(arguments.subList(1, arguments.size()).toArray(String[]::new));
            if (parsed.isUsageHelpRequested()) {
                console.say(parser.getUsageMessage(CommandLine.Help.Ansi.OFF));
                return 0;
            }
            if (parsed.matchedOptionValue(Detachment.OPTION, false)) {
                return Detachment.start(arguments, console);
            }
        } catch (ParameterException e) {
            throw Reason.USAGE.halt(e.getMessage() + ". Put text of several words in quotes; `setpoint help " + first
                    + "` lists the options.");
        }
        return command.run(console);
    }

    static CommandLine parser(String name, Subcommand command) {
        CommandSpec spec = CommandSpec.forAnnotatedObject(command).name("setpoint " + name);
        spec.addOption(OptionSpec.builder("--json")
                .description("Print JSON Lines, and nothing else, on standard output.")
                .build());
        spec.addOption(OptionSpec.builder("--lang")
                .paramLabel("LANG")
                .type(String.class)
                .description("Show signals and reports in en or zh. Default: your locale's.")
                .build());
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        spec.usageMessage()
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .width(100)
                .longOptionsMaxWidth(28);
        return new CommandLine(spec)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setOverwrittenOptionsAllowed(true);
    }

    private static String overview() {
        return "Setpoint takes a goal to verified code. The agent proposes; code measures and decides.\n\n"
                + "  setpoint run \"add search by name to GET /users, ignoring case\"\n"
                + "  setpoint run \"fix the rounding in totals\" --check \"npm test\"\n\n"
                + COMMANDS.stream()
                        .map(name -> String.format(
                                "  %-10s %s%n",
                                name,
                                command(name)
                                        .getClass()
                                        .getAnnotation(Command.class)
                                        .description()[0]))
                        .collect(joining())
                + "\n`setpoint help COMMAND` lists a command's options.";
    }
}
