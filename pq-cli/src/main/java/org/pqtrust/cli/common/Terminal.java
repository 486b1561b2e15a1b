package org.pqtrust.cli.common;

import static java.util.Objects.requireNonNull;
import static org.pqtrust.core.internal.shared.Texts.quote;

import com.google.gson.GsonBuilder;
import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.OutputFiles;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.xmldsig.SpooledDocument;

/** A command's input and output: data and reports on standard output, failures on standard error. */
public final class Terminal {
    /** The limits for a document from {@link #spool}, whose size is not bound by the heap. */
    public static final Limits SPOOLED = Limits.defaults().withDocumentBytes(Integer.MAX_VALUE);

    private static final Path STANDARD_STREAM = Path.of("-");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}]");

    private final InputStream in;
    private final PrintStream out;
    private final PrintStream err;
    private final boolean json;
    private final List<Path> kept = new ArrayList<>();
    private Set<String> flags = Set.of();
    private boolean inputUsed;

    public Terminal(InputStream in, PrintStream out, PrintStream err, boolean json) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.json = json;
    }

    public static boolean isStream(Path file) {
        return file.equals(STANDARD_STREAM);
    }

    /** Names an input in a report that may be passed on, and so leaves out the folder. */
    public static String inputName(Path file) {
        return isStream(file) ? "standard input" : String.valueOf(file.getFileName());
    }

    public static boolean wantsDer(@Nullable Path file) {
        return file != null && file.toString().matches("(?is).*\\.(der|crl)");
    }

    /** Refuses an output that exists or has no folder, before work is done that cannot be undone. */
    public static void checkNew(@Nullable Path file) {
        if (file != null && !isStream(file)) {
            SafeFiles.requireAbsent(file);
            if (!Files.isDirectory(requireNonNull(file.toAbsolutePath().getParent()))) {
                throw SafeFiles.unwritable(file, new NoSuchFileException(file.toString()));
            }
        }
    }

    /** Shows progress as "{@code done} of {@code all}", if a person is watching. */
    public void showCount(int done, int all) {
        if ((done % 50 == 0 || done == all) && isInteractive()) {
            err.print("\rpqtrust: " + done + " of " + all + (done == all ? System.lineSeparator() : ""));
        }
    }

    /** Runs some work. If a person is watching, the activity and the elapsed seconds are shown meanwhile. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public <T> T whileShowing(String activity, Supplier<T> work) {
        if (!isInteractive()) {
            return work.get();
        }
        AtomicInteger seconds = new AtomicInteger();
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        timer.scheduleAtFixedRate(
                () -> err.print("\rpqtrust: " + activity + ", " + seconds.incrementAndGet() + " s"),
                1,
                1,
                TimeUnit.SECONDS);
        try {
            return work.get();
        } finally {
            timer.shutdownNow();
            if (seconds.get() > 0) {
                err.println();
            }
        }
    }

    public byte[] read(Path file, int limit) {
        if (!isStream(file)) {
            return SafeFiles.read(file, limit);
        }
        claimInput();
        try {
            return SafeFiles.read(in, limit, "standard input");
        } catch (IOException e) {
            throw new PqTrustException(
                    Reason.FILE_UNREADABLE, "Cannot read standard input; give a file name instead.", e);
        }
    }

    /** Passes a file of any size, or standard input, to {@code reader} as a stream. */
    public <T> T stream(Path file, Function<InputStream, T> reader) {
        if (isStream(file)) {
            claimInput();
            return reader.apply(in);
        }
        try (InputStream content = Files.newInputStream(file)) {
            return reader.apply(content);
        } catch (IOException e) {
            throw SafeFiles.unreadable(file, e);
        }
    }

    /** Hands standard input and output to a binary protocol. */
    public void converse(Conversation conversation) {
        if (json || isInteractive()) {
            throw Usage.error(
                    "This command speaks a binary protocol; connect a program to its input and output, without --json.");
        }
        try {
            conversation.hold(in, out);
        } catch (IOException e) {
            throw SafeFiles.unreadable("standard input", e);
        }
        checkWritten();
    }

    public interface Conversation {
        void hold(InputStream input, OutputStream output) throws IOException;
    }

    private void claimInput() {
        if (inputUsed) {
            throw Usage.error("Standard input is named twice; give a file name for one of them.");
        }
        inputUsed = true;
    }

    public byte[] readDocument(Path file) {
        return read(file, Limits.defaults().documentBytes());
    }

    /** Reads a document that need not fit in memory. Work on it under {@link #SPOOLED}. */
    public SpooledDocument spool(Path file) {
        return isStream(file) ? stream(file, SpooledDocument::read) : SpooledDocument.read(file);
    }

    /** Begins to read like {@link #spool}, and returns what waits for the document. A large file takes as long to read as the providers take to load. */
    public Supplier<SpooledDocument> spoolAhead(Path file) {
        if (isStream(file)) {
            return () -> spool(file);
        }
        return ForkJoinTask.adapt(() -> spool(file)).fork()::join;
    }

    /**
     * Protects an input file from being replaced by {@code --out}. Call this for inputs whose content the output does
     * not preserve.
     */
    public void keep(Path file) {
        kept.add(file);
    }

    /** Sets the flags of the running command, which notes and failures name in their hints. */
    public void useFlags(Set<String> names) {
        flags = names;
    }

    public void note(String text) {
        err.println("pqtrust: " + FlagHints.addTo(text, flags));
    }

    /** Prints a report: its lines, or with {@code --json} its fields. */
    public void report(Report report) {
        if (json) {
            printJson(report.fields());
        } else {
            report.lines().forEach(line -> out.println(Texts.printable(line)));
        }
    }

    /**
     * Writes a document to a file and prints the report. Without a file the document goes to standard output: as it is,
     * or with {@code --json} as the report's field {@code base64}.
     */
    public void deliver(byte[] document, @Nullable Path file, SafeFiles.Access access, Report report) {
        deliver(SafeFiles.Content.of(document), file, access, report);
    }

    /** Delivers a document that need not fit in memory, unless it goes into the report. */
    public void deliver(SafeFiles.Content document, @Nullable Path file, SafeFiles.Access access, Report report) {
        if (file != null && !isStream(file)) {
            if (kept.stream().anyMatch(input -> isSameFile(input, file))) {
                throw new PqTrustException(
                        Reason.FILE_EXISTS,
                        quote(file) + " is an input that would be lost; choose another name for --out.");
            }
            AtomicLong size = new AtomicLong();
            OutputFiles.replace(file, target -> size.set(copy(document, target)), access);
            report(report.add("out", "Written to", file.toString()).field("bytes", size.get()));
        } else if (json) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            print(document, bytes);
            report(report.field("base64", Base64.getEncoder().encodeToString(bytes.toByteArray())));
        } else {
            print(document, out);
        }
    }

    private static long copy(SafeFiles.Content document, OutputStream target) throws IOException {
        CountingOutputStream counted = new CountingOutputStream(target);
        document.writeTo(counted);
        return counted.getByteCount();
    }

    /** Writes to a stream that throws nothing: an array, or standard output, which {@link #checkWritten} checks. */
    private static void print(SafeFiles.Content document, OutputStream target) {
        try {
            document.writeTo(target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void failure(String reason, String text) {
        String message = FlagHints.addTo(text, flags);
        if (json) {
            printJson(new Report()
                    .field("ok", false)
                    .field("reason", reason)
                    .field("message", message)
                    .fields());
        } else {
            err.println("pqtrust: " + reason + ": " + message);
        }
    }

    /** Throws if writing to standard output has failed. A PrintStream swallows errors such as a full disk. */
    public void checkWritten() {
        if (out.checkError()) {
            throw new PqTrustException(
                    Reason.FILE_UNWRITABLE, "Cannot write to standard output; check the disk or the pipe.");
        }
    }

    private static boolean isSameFile(Path first, Path second) {
        try {
            return Files.isSameFile(first, second);
        } catch (IOException absent) {
            return false;
        }
    }

    private void printJson(Map<String, @Nullable Object> fields) {
        out.println(json(fields));
    }

    /** Returns one line of JSON. Control and format characters are escaped, so that no value can steer a terminal. */
    public static String json(Map<String, @Nullable Object> fields) {
        String text = new GsonBuilder()
                .disableHtmlEscaping()
                .serializeNulls()
                .create()
                .toJson(fields);
        return INVISIBLE
                .matcher(text)
                .replaceAll(match -> match.group()
                        .chars()
                        .mapToObj(unit -> String.format(Locale.ROOT, "\\\\u%04x", unit))
                        .collect(Collectors.joining()));
    }

    /**
     * Returns whether the command runs on a terminal. Java 22 to 24 have a console even without one, so this calls
     * {@code Console.isTerminal}, by reflection because Java 17 lacks it.
     */
    @SuppressWarnings("SystemConsoleNull")
    public static boolean isInteractive() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException older) {
            return true;
        }
    }
}
