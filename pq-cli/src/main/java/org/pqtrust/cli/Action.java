package org.pqtrust.cli;

import picocli.CommandLine.Option;

/** A command that can be run. */
abstract class Action {
    @Option(names = "--json", order = Integer.MAX_VALUE, description = "Print one JSON object, also on failure.")
    boolean json;

    abstract void run(Terminal terminal);
}
