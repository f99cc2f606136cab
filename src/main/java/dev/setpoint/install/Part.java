package dev.setpoint.install;

import java.io.IOException;
import java.nio.file.Path;

/** Something of Setpoint's in one of an agent's files. An empty text stands for no file. */
sealed interface Part permits Copy, Hooks, JsonServer, TomlServer {

    Path file();

    /** What it is, in a word or two. */
    String name();

    /** The file's text with this part in it; the same text if it is there already. */
    String addedTo(String text) throws IOException;

    String removedFrom(String text) throws IOException;
}
