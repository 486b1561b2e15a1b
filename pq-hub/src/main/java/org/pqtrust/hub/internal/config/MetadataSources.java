package org.pqtrust.hub.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.pqtrust.core.internal.Texts.quote;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.Digest;
import org.pqtrust.core.internal.SafeFiles;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.internal.Values;

/**
 * Turns the {@code metadata} settings into sources. None is opened until the whole file has been checked.
 *
 * @param state the folder for pinned keys and last good copies
 */
record MetadataSources(Path state, SettingFiles files, Consumer<PqTrustException> problems) {
    Supplier<List<Metadata>> read(Setting source) {
        source.only(
                "folder", "file", "url", "signedBy", "allowClassical", "allowUnsignedOverTls", "allowNoExpiry", "only");
        List<String> kinds = Stream.of("folder", "file", "url")
                .filter(kind -> source.get(kind).isPresent())
                .toList();
        if (kinds.size() != 1) {
            throw source.problem("needs exactly one of folder, file and url; correct it");
        }
        Setting place = source.get(kinds.get(0));
        Metadata.Loader loader = loader(source);
        // Named after the source as it is written, so that its pins stay with it when the list is reordered.
        Path folder = state.resolve(
                HexFormat.of().formatHex(Digest.SHA256.of(place.text().getBytes(UTF_8)), 0, 8));
        return () -> place.apply(() -> switch (kinds.get(0)) {
            case "folder" ->
                xmlFiles(files.watched(place)).stream()
                        .map(file -> load(loader, file))
                        .toList();
            case "file" -> List.of(loader.follow(files.watched(place), folder));
            default -> List.of(loader.follow(URI.create(Values.url(place.text(), "metadata URL")), folder));
        });
    }

    private Metadata.Loader loader(Setting source) {
        Metadata.Loader loader = Metadata.loader().onProblem(problems);
        source.get("signedBy").items().forEach(signer -> loader.signedBy(files.certificate(signer)));
        if (source.get("allowClassical").flag(false)) {
            loader.policy(Policy.defaults().allowClassical());
        }
        if (source.get("allowUnsignedOverTls").flag(false)) {
            loader.allowUnsignedOverTls();
        }
        if (source.get("allowNoExpiry").flag(false)) {
            loader.allowNoExpiry();
        }
        if (source.get("only").isPresent()) {
            loader.only(Set.copyOf(source.get("only").texts())::contains);
        }
        return loader;
    }

    private Metadata load(Metadata.Loader loader, Path file) {
        files.watcher().accept(file);
        try {
            Metadata metadata = loader.load(file);
            metadata.skipped().values().forEach(problems);
            return metadata;
        } catch (PqTrustException e) {
            throw new PqTrustException(e.reason(), "In " + quote(file.getFileName()) + ": " + e.getMessage(), e);
        }
    }

    private static List<Path> xmlFiles(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(file -> file.getFileName().toString().matches("(?is)[^.].*\\.xml"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw SafeFiles.unreadable(folder, e);
        }
    }
}
