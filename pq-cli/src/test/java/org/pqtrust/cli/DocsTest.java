package org.pqtrust.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;

/**
 * Holds the manual to the command.
 *
 * <p>Each page's {@code sh} blocks run in order, in a folder that starts empty. A {@code text} block that comes next
 * is what the commands must print, where {@code ...} stands for any part of a line or, alone, for any lines. A block
 * must succeed, unless its output shows a refusal. Commands that cannot run in a test go into a {@code shell} block.
 */
class DocsTest {
    private static final Path DOCS = Outside.ROOT.resolve("docs");
    private static final Pattern FENCED_BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```$");
    private static final Pattern REFUSAL = Pattern.compile("(?m)^pqtrust: [A-Z_]+: ");

    private static ManualShell shell;

    @BeforeAll
    static void startTheShell(@TempDir Path folder) throws IOException {
        shell = new ManualShell(folder);
    }

    @AfterEach
    void cleanUp() throws IOException {
        shell.reset();
    }

    @AfterAll
    static void stopTheShell() {
        shell.close();
    }

    @Test
    void theAlgorithmTableIsTheCatalogue() {
        String table = new Cli(Outside.ROOT)
                .run("algorithms")
                .succeeded()
                .lines()
                .skip(1)
                .map(line -> "| " + line.replaceFirst(" +\\S+$", "").replaceAll(" +", " | ") + " |\n")
                .collect(Collectors.joining());
        assertThat(DOCS.resolve("reference/keys.md")).content(UTF_8).contains("--- |\n" + table + "\n");
    }

    @Test
    void everyReasonIsListed() {
        assertThat(DOCS.resolve("reference/reasons.md"))
                .content(UTF_8)
                .contains(Stream.of(Reason.values())
                        .map(reason -> "`" + reason + "`")
                        .toList());
    }

    static List<Path> pagesWithCommands() throws IOException {
        try (Stream<Path> files = Files.walk(DOCS)) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .filter(page -> contentOf(page.toFile(), UTF_8).contains("```sh\n"))
                    .map(DOCS::relativize)
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void theCommandsOfAPagePrintWhatItShows(Path page) throws IOException {
        // The hub's guide uses port 8080, which may be taken here.
        String text = Files.readString(DOCS.resolve(page)).replace("8080", String.valueOf(Ports.reserve()));
        if (text.contains("\ncurl ") && System.getenv("PQTRUST_NO_SKIPS") == null) {
            assumeTrue(shell.run("command -v curl").status() == 0, "curl is not installed");
        }
        List<MatchResult> blocks = FENCED_BLOCK.matcher(text).results().toList();
        for (int i = 0; i < blocks.size(); i++) {
            if (blocks.get(i).group(1).equals("sh")) {
                boolean showsOutput =
                        i + 1 < blocks.size() && blocks.get(i + 1).group(1).equals("text");
                check(
                        page,
                        blocks.get(i).group(2),
                        showsOutput ? blocks.get(i + 1).group(2) : "...");
            }
        }
    }

    private static void check(Path page, String commands, String shown) throws IOException {
        Outside.Result result = commands.startsWith("pqtrust hub serve")
                ? shell.startServer(commands, (int) shown.lines().count())
                : shell.run(commands);
        String story =
                "%s runs%n%s%nand shows%n%s%nThe commands printed%n%s".formatted(page, commands, shown, result.out());
        assertThat(result.status())
                .as("%s", story)
                .isEqualTo(REFUSAL.matcher(shown).find() ? 1 : 0);
        assertThat(matches(shown, result.out())).as("%s", story).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "Key: ..., Key:   1f, true",
        "a;...;d, a;b;c;d, true",
        "a;...;d, a;d, true",
        "a ...;d, a b;c;d, false",
        "a;b, a;b;c, false",
        "1.5, 125, false"
    })
    void onlyAnEllipsisStandsForOtherOutput(String shown, String printed, boolean expected) {
        assertThat(matches(shown.replace(';', '\n'), printed.replace(';', '\n')))
                .isEqualTo(expected);
    }

    private static boolean matches(String shown, String printed) {
        String pattern = lines(shown)
                .map(line ->
                        line.equals("...") ? "(?s:.*\n)?" : Pattern.quote(line).replace("...", "\\E.*\\Q") + "\n")
                .collect(Collectors.joining());
        return lines(printed)
                .map(line -> line + "\n")
                .collect(Collectors.joining())
                .matches(pattern);
    }

    /** Columns are as wide as their widest value, so the number of spaces is not compared. */
    private static Stream<String> lines(String output) {
        return output.lines().map(line -> line.strip().replaceAll(" +", " "));
    }
}
