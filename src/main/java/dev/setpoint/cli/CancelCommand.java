package dev.setpoint.cli;

@Command(description = "Stop a run, keeping its progress.")
final class CancelCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Override
    public int run(Console console) throws IOException {
        Summary.show(new Runs(console.host(), console).cancel(name.find(console)), "status", console);
        return 0;
    }
}
