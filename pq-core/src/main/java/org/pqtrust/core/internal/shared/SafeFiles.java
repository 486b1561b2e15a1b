package org.pqtrust.core.internal.shared;

import static java.util.Objects.requireNonNull;
import static org.pqtrust.core.internal.shared.Texts.quote;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/** Reads files and streams up to a limit, and writes them whole or not at all. */
public final class SafeFiles {
    private static final int READ_BYTES = 1 << 18;
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    /** Who may read a file that we write. */
    public enum Access {
        OWNER,
        DEFAULT
    }

    /** Writes the content of a file, which need not fit in memory. */
    @FunctionalInterface
    public interface Content {
        static Content of(byte[] bytes) {
            return out -> out.write(bytes);
        }

        void writeTo(OutputStream out) throws IOException;
    }

    private SafeFiles() {}

    public static byte[] read(Path file, int limit) {
        try {
            if (Files.isDirectory(file)) {
                throw new FileSystemException(file.toString(), null, "it is a folder");
            }
            long size = Files.size(file);
            Checks.limit(size, limit, "bytes in " + quote(file));
            try (InputStream in = Files.newInputStream(file)) {
                // Read in pieces: each read goes through a native buffer of its own size, so a single read would hold a
                // large file twice.
                byte[] bytes = new byte[(int) size];
                int filled = 0;
                for (int count = 1; count > 0 && filled < bytes.length; filled += count) {
                    count = in.readNBytes(bytes, filled, Math.min(READ_BYTES, bytes.length - filled));
                }
                // Pipes and the like report no size, and a file may change while it is read.
                byte[] rest = read(in, limit, quote(file));
                Checks.limit((long) filled + rest.length, limit, "bytes in " + quote(file));
                return filled == bytes.length && rest.length == 0
                        ? bytes
                        : Der.concat(Arrays.copyOf(bytes, filled), rest);
            }
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static PqTrustException unreadable(Object source, IOException cause) {
        return new PqTrustException(
                Reason.FILE_UNREADABLE,
                "Cannot read " + quote(source) + " (" + describe(cause) + "); check the path and its permissions.",
                cause);
    }

    public static byte[] read(InputStream in, int limit, String source) throws IOException {
        byte[] bytes = in.readNBytes(limit);
        Checks.limit(bytes.length == limit && in.read() >= 0 ? limit + 1L : bytes.length, limit, "bytes in " + source);
        return bytes;
    }

    /**
     * Reads an application's stream to its end, and leaves it open. At most {@code limit} bytes and one more are read.
     *
     * @throws PqTrustException {@link Reason#LIMIT_EXCEEDED}, or {@link Reason#FILE_UNREADABLE} if the stream fails
     */
    public static byte[] readStream(InputStream in, int limit) {
        try {
            return read(in, limit, "the stream");
        } catch (IOException e) {
            throw unreadableStream(e);
        }
    }

    public static PqTrustException unreadableStream(IOException cause) {
        return new PqTrustException(
                Reason.FILE_UNREADABLE,
                "Cannot read the stream (" + describe(cause) + "); check that it is open and its source is complete.",
                cause);
    }

    /** Writes a file that must not exist yet. */
    public static void create(Path file, byte[] content, Access access) {
        requireAbsent(file);
        write(file, Content.of(content), access, false);
    }

    /** Writes one of our own record files. When this returns, the new content survives a power cut. */
    public static void record(Path file, byte[] content, Access access) {
        record(file, Content.of(content), access);
    }

    /** Writes a record file that need not fit in memory. */
    public static void record(Path file, Content content, Access access) {
        write(file, content, access, true);
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel folder =
                    FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()))) {
                folder.force(true);
            } catch (IOException e) {
                throw unwritable(file, e);
            }
        }
    }

    /** Writes a folder of files that must not exist yet, for its owner only. It gets its name when all of them are on disk. */
    public static void createFolder(Path folder, Map<String, byte[]> files) {
        Map<String, Content> contents = new LinkedHashMap<>();
        files.forEach((name, bytes) -> contents.put(name, Content.of(bytes)));
        streamFolder(folder, contents);
    }

    /** Writes a folder like {@link #createFolder}, of files that need not fit in memory. */
    public static void streamFolder(Path folder, Map<String, Content> files) {
        requireAbsent(folder);
        try {
            Path parent = Files.createDirectories(
                    requireNonNull(folder.toAbsolutePath().getParent()));
            Path temporary = Files.createTempDirectory(parent, ".pqtrust-");
            try {
                for (Map.Entry<String, Content> file : files.entrySet()) {
                    fill(temporary.resolve(file.getKey()), file.getValue(), new FileAttribute<?>[0]);
                }
                Files.move(temporary, folder);
            } finally {
                for (String name : files.keySet()) {
                    Files.deleteIfExists(temporary.resolve(name));
                }
                Files.deleteIfExists(temporary);
            }
        } catch (FileAlreadyExistsException e) {
            throw exists(folder);
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    public static void createDirectories(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    /** Deletes what a killed {@link #createFolder} left in a folder. No writer may be at work there. */
    public static void removeLeftoverFolders(Path parent) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, ".pqtrust-*[0-9]")) {
            for (Path folder : folders) {
                removeFolder(folder);
            }
        } catch (IOException e) {
            throw unwritable(parent, e);
        }
    }

    /** Deletes a folder with all that is in it. */
    public static void removeFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /** Deletes the temporary files of writers that were killed, and returns how many. No writer may be at work there. */
    public static int removeLeftovers(Path folder) {
        int count = 0;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ".pqtrust-*.tmp")) {
            for (Path file : files) {
                Files.deleteIfExists(file);
                count++;
            }
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
        return count;
    }

    public static void requireAbsent(Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw exists(file);
        }
    }

    public static PqTrustException unwritable(Path file, IOException cause) {
        return new PqTrustException(
                Reason.FILE_UNWRITABLE,
                "Cannot write " + quote(file) + " (" + describe(cause)
                        + "); check that its folder exists and may be written to.",
                cause);
    }

    static void write(Path file, Content content, Access access, boolean replace) {
        Path temporary = file.resolveSibling(".pqtrust-" + HexFormat.of().formatHex(Providers.randomBytes(8)) + ".tmp");
        try {
            try {
                fill(temporary, content, permissions(file, access));
                if (replace) {
                    Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    publish(temporary, file);
                }
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (FileAlreadyExistsException e) {
            throw exists(file);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    /**
     * Returns the permissions for new content. A file that is replaced keeps its own, unless the content is a secret.
     */
    private static FileAttribute<?>[] permissions(Path file, Access access) throws IOException {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")
                || (access == Access.DEFAULT && !Files.exists(file))) {
            return new FileAttribute<?>[0];
        }
        return new FileAttribute<?>[] {
            PosixFilePermissions.asFileAttribute(
                    access == Access.OWNER ? OWNER_ONLY : Files.getPosixFilePermissions(file))
        };
    }

    private static void fill(Path file, Content content, FileAttribute<?>[] permissions) throws IOException {
        try (FileChannel channel =
                FileChannel.open(file, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), permissions)) {
            content.writeTo(Channels.newOutputStream(channel));
            channel.force(true);
        }
    }

    /**
     * Gives a finished file its name. It makes a hard link, which fails if the name is taken; a rename could replace a
     * file that was made a moment ago.
     */
    private static void publish(Path temporary, Path file) throws IOException {
        try {
            Files.createLink(file, temporary);
        } catch (FileAlreadyExistsException e) {
            throw e;
        } catch (UnsupportedOperationException | FileSystemException noHardLinks) {
            Files.move(temporary, file);
        }
    }

    private static PqTrustException exists(Path file) {
        return new PqTrustException(
                Reason.FILE_EXISTS,
                quote(file) + " already exists and is never replaced; choose another name or move it away.");
    }

    /** Returns the cause of a failure in a few words. */
    public static String describe(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return Texts.printable(
                String.valueOf(e instanceof FileSystemException failure ? failure.getReason() : e.getMessage()));
    }
}
