package org.pqtrust.hub.internal.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.SafeFiles;

/**
 * The audit log: one line of JSON for each request. After log rotation has moved the file, a new one is opened within
 * seconds. A line that a full disk cuts short is taken back, since its request is refused whatever the line says.
 */
public final class AuditLog implements AutoCloseable {
    private final @Nullable Path file;
    private OutputStream out;
    private volatile boolean failing;
    private boolean reported;
    private boolean closed;

    /** Whether the log may end in half a line that could not be removed. */
    private boolean endsInFragment;

    /** Opens the log. A null file means standard output. */
    public AuditLog(@Nullable Path file) {
        this.file = file;
        this.out = file == null ? System.out : open(file);
    }

    /** Returns whether the line was written. */
    boolean write(Map<String, Object> fields) {
        byte[] line = (Json.write(fields) + "\n").getBytes(UTF_8);
        synchronized (this) {
            try {
                if (endsInFragment) {
                    out.write('\n');
                    endsInFragment = false;
                }
                out.write(line);
                out.flush();
                failing = out instanceof PrintStream stream && stream.checkError();
            } catch (IOException e) {
                failing = true;
                endsInFragment = !removeFragment(line);
            }
            return !failing;
        }
    }

    /** Removes the beginning of this line from the end of the file, and returns whether the file now ends with a whole line. */
    private boolean removeFragment(byte[] line) {
        if (file == null || !Files.isRegularFile(file)) {
            return false;
        }
        try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "rw")) {
            long size = log.length();
            byte[] tail = new byte[(int) Math.min(size, line.length)];
            log.seek(size - tail.length);
            log.readFully(tail);
            int start = new String(tail, ISO_8859_1).lastIndexOf('\n') + 1;
            int fragment = tail.length - start;
            // Another node may share the file, so only bytes that this line begins with are removed.
            boolean ours = Arrays.equals(tail, start, tail.length, line, 0, fragment);
            if (ours && fragment > 0) {
                log.setLength(size - fragment);
            }
            return ours;
        } catch (IOException e) {
            return false;
        }
    }

    public boolean isFailing() {
        return failing;
    }

    /**
     * Opens the file again, in case it was moved or replaced. If the last write failed, this also writes a test line: a
     * node whose log fails is not ready and gets no requests, so nothing else would show that the log works again.
     *
     * @throws PqTrustException if the file cannot be opened, or if writing has begun to fail
     */
    public synchronized void reopen() {
        if (closed) {
            return;
        }
        if (file != null) {
            OutputStream fresh = open(file);
            closeFile();
            out = fresh;
        }
        boolean isNews = failing && !reported;
        reported = failing;
        if (failing) {
            write(Map.of("time", Instant.now().toString(), "message", "The log can be written again."));
        }
        if (isNews) {
            throw new PqTrustException(
                    Reason.FILE_UNWRITABLE,
                    "The audit log could not be written, so requests were refused; make room on its disk.");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        closeFile();
    }

    private void closeFile() {
        try {
            if (file != null) {
                out.close();
            }
        } catch (IOException e) {
            failing = true;
        }
    }

    private static OutputStream open(Path file) {
        try {
            // Use a stream, not a FileChannel: interrupting one request's thread would close a channel for all
            // requests.
            return new FileOutputStream(file.toFile(), true);
        } catch (IOException e) {
            throw SafeFiles.unwritable(file, e);
        }
    }
}
