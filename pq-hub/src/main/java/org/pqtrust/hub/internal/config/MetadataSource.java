package org.pqtrust.hub.internal.config;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.internal.shared.FollowedSources;

/**
 * One item under {@code metadata}, checked but not yet opened.
 *
 * @param location the setting that names the folder, the file or the URL
 * @param rules everything that decides how a document is verified and read. Two sources with equal rules read it alike.
 * @param wanted the entity IDs for which the source may speak
 * @param neededForReady whether the node is not ready once this file's or URL's document has expired
 */
public record MetadataSource(
        Kind kind,
        Setting location,
        Metadata.Loader loader,
        List<Object> rules,
        Predicate<String> wanted,
        boolean neededForReady) {
    /** What a source is. Each constant's name, in lower case, is the setting that gives its location. */
    public enum Kind {
        FOLDER,
        FILE,
        URL;

        private Setting in(Setting source) {
            return source.get(name().toLowerCase(Locale.ROOT));
        }
    }

    private static final Pattern PROXY = Pattern.compile("(?:http://)?([\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})/?");

    /** The settings that, with the signers' keys, make up a source's {@link #rules}. */
    private static final List<String> RULES = List.of(
            "allowClassical",
            "allowUnsignedOverTls",
            "allowNoExpiry",
            "longestValidityDays",
            "clockSkewSeconds",
            "only",
            "proxy");

    static MetadataSource read(Setting source, SettingFiles files, Consumer<PqTrustException> problems) {
        source.allowOnly(Stream.concat(Stream.of("folder", "file", "url", "signedBy", "neededForReady"), RULES.stream())
                .toArray(String[]::new));
        List<Kind> kinds = Stream.of(Kind.values())
                .filter(kind -> kind.in(source).isPresent())
                .toList();
        if (kinds.size() != 1) {
            throw source.problem("needs exactly one of folder, file and url; correct it");
        }
        Kind kind = kinds.get(0);
        List<PublicCredential> signers = source.get("signedBy").notEmpty().items().stream()
                .map(files::certificate)
                .toList();
        Setting only = source.get("only").notEmpty();
        Predicate<String> wanted = only.isPresent() ? Set.copyOf(only.texts())::contains : id -> true;
        Metadata.Loader loader = loader(source).only(wanted).onProblem(problems);
        signers.forEach(loader::signedBy);
        if (source.get("proxy").isPresent()) {
            FollowedSources.INSTANCE.useProxy(loader, proxy(source.get("proxy"), kind));
        }
        return new MetadataSource(
                kind,
                kind.in(source),
                loader,
                List.of(
                        signers,
                        RULES.stream().map(name -> source.get(name).texts()).toList()),
                wanted,
                source.get("neededForReady").flag(true));
    }

    /** Returns the URL or the whole path. */
    String address() {
        return kind == Kind.URL ? location.text() : location.path().toString();
    }

    private static InetSocketAddress proxy(Setting proxy, Kind kind) {
        if (kind != Kind.URL) {
            throw proxy.problem("is for a url source only; remove it");
        }
        Matcher parts = PROXY.matcher(proxy.text());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
            // The value is not repeated, because it may hold a password.
            throw proxy.problem("must be an HTTP proxy that needs no password; write it like proxy.example.org:3128");
        }
        return InetSocketAddress.createUnresolved(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    private static Metadata.Loader loader(Setting source) {
        Metadata.Loader loader = Metadata.loader();
        if (source.get("allowClassical").flag(false)) {
            loader.policy(Policy.defaults().allowClassical());
        }
        if (source.get("allowUnsignedOverTls").flag(false)) {
            loader.allowUnsignedOverTls();
        }
        if (source.get("allowNoExpiry").flag(false)) {
            loader.allowNoExpiry();
        }
        if (source.get("longestValidityDays").isPresent()) {
            loader.longestValidity(
                    Duration.ofDays(source.get("longestValidityDays").number(0, 1, 3660)));
        }
        return loader.clockSkew(
                Duration.ofSeconds(source.get("clockSkewSeconds").number(0, 0, 600)));
    }
}
