package org.pqtrust.hub.internal.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Remembers the state of each file that a configuration was read from, to notice when one changes. Thread-safe. */
public final class WatchedFiles implements Consumer<Path> {
    private final Map<Path, String> stamps = new ConcurrentHashMap<>();

    @Override
    public void accept(Path file) {
        stamps.putIfAbsent(file, stamp(file));
    }

    public boolean haveChanged() {
        return stamps.entrySet().stream()
                .anyMatch(entry -> !stamp(entry.getKey()).equals(entry.getValue()));
    }

    /**
     * Returns a value that changes with the file. The file key (the inode) reveals a swapped symbolic link, which is
     * how orchestrators replace secrets.
     */
    private static String stamp(Path file) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return now.lastModifiedTime() + " " + now.size() + " " + now.fileKey();
        } catch (IOException absent) {
            return "";
        }
    }
}
