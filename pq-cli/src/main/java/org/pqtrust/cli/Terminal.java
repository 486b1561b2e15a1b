package org.pqtrust.cli;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.SafeFiles;
import org.pqtrust.core.internal.Texts;

/** A command's input and output: data and reports on standard output, failures on standard error. */
record Terminal(InputStream in, PrintStream out, PrintStream err, boolean json) {
    private static final Path STANDARD_STREAM = Path.of("-");

    static boolean isStream(Path file) {
        return file.equals(STANDARD_STREAM);
    }

    byte[] read(Path file, int limit) {
        if (!isStream(file)) {
            return SafeFiles.read(file, limit);
        }
        try {
            return SafeFiles.read(in, limit, "standard input");
        } catch (IOException e) {
            throw new PqTrustException(
                    Reason.FILE_UNREADABLE, "Cannot read standard input; give a file name instead.", e);
        }
    }

    /** Prints the lines, or with {@code --json} the fields. */
    void report(Report report) {
        if (json) {
            printJson(report.fields());
        } else {
            report.lines().forEach(line -> out.println(Texts.printable(line)));
        }
    }

    /** Writes a document to a file, or else to standard output, where {@code --json} puts it in the report. */
    void deliver(byte[] document, @Nullable Path file, SafeFiles.Access access, Report report) {
        if (file != null && !isStream(file)) {
            SafeFiles.replace(file, document, access);
            report(report.add("out", "Written to", file.toString()).field("bytes", document.length));
        } else if (json) {
            report(report.field("base64", Base64.getEncoder().encodeToString(document)));
        } else {
            out.writeBytes(document);
        }
    }

    void failure(String reason, String message) {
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

    /** A PrintStream keeps quiet about a full disk. */
    void checkWritten() {
        if (out.checkError()) {
            throw new PqTrustException(
                    Reason.FILE_UNWRITABLE, "Cannot write to standard output; check the disk or the pipe.");
        }
    }

    private void printJson(Map<String, @Nullable Object> fields) {
        out.println(new GsonBuilder()
                .disableHtmlEscaping()
                .serializeNulls()
                .create()
                .toJson(fields));
    }
}
