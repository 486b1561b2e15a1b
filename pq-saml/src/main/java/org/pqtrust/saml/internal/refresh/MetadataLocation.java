package org.pqtrust.saml.internal.refresh;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.xmldsig.SpooledDocument;

/** Where a metadata document is fetched from. */
public interface MetadataLocation {
    /**
     * A fetched document, which its receiver must close. It is a private copy, so it cannot change between the check of its
     * signature and the reading of its entities.
     *
     * @param version what to send with the next fetch, to learn whether the document has changed
     */
    record Fetched(SpooledDocument xml, Map<String, String> version) {}

    /** The result when the server says that it has no such document. */
    Fetched GONE = new Fetched(SpooledDocument.read(InputStream.nullInputStream()), Map.of());

    /** Fetches the document, or returns null if it still has this version. */
    @Nullable
    Fetched fetch(Map<String, String> version);

    /** Returns the name of this source, from which the file name of its saved copy is derived. */
    String name();

    /** Returns whether the document comes from another party's server. */
    boolean isRemote();

    /** A file on this machine. */
    record Local(Path file, int limit) implements MetadataLocation {
        @Override
        public Fetched fetch(Map<String, String> version) {
            Checks.limit(size(), limit, "bytes in " + quote(file));
            return new Fetched(SpooledDocument.read(file), Map.of());
        }

        private long size() {
            try {
                return Files.size(file);
            } catch (IOException e) {
                throw SafeFiles.unreadable(file, e);
            }
        }

        @Override
        public String name() {
            return file.toAbsolutePath().normalize().toString();
        }

        @Override
        public boolean isRemote() {
            return false;
        }
    }
}
