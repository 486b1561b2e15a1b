package org.pqtrust.hub.internal.config;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.hub.internal.shared.EntityInfoSettings;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.pki.Tls;
import org.pqtrust.saml.internal.shared.SamlFields;

/** Reads and checks {@code hub.yaml}. Reading stops at the first fault, and the refusal names its line. */
public final class ConfigReader {
    private static final Pattern ADDRESS = Pattern.compile("(?:(.+):)?(\\d{1,5})");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    private final Setting root;
    private final SettingFiles files;

    private ConfigReader(Path file, Consumer<Path> watcher) {
        watcher.accept(file);
        this.root = Setting.read(file);
        this.files = new SettingFiles(watcher);
    }

    /**
     * Reads a configuration and the keys that it names.
     *
     * @param watcher receives the path of each file before that file is read
     * @param problems receives the failures of metadata sources, which are opened and refreshed later
     */
    public static HubConfig read(Path file, Consumer<Path> watcher, Consumer<PqTrustException> problems) {
        return new ConfigReader(file, watcher).config(problems);
    }

    private HubConfig config(Consumer<PqTrustException> problems) {
        if (!root.get("version").text().equals("1")) {
            throw root.get("version").problem("is not 1; use the release of pqtrust that the file was written for");
        }
        root.allowOnly(Stream.concat(
                        Stream.of(
                                "version",
                                "url",
                                "listen",
                                "admin",
                                "behindProxy",
                                "tls",
                                "store",
                                "auditLog",
                                "state",
                                "keys",
                                "describe",
                                "metadata",
                                "limits"),
                        LoginSettings.NAMES.stream())
                .toArray(String[]::new));
        String url = root.get("url")
                .withLocation(() -> publicUrl(root.get("url").text()))
                .toString();
        HubConfig.Keys keys = keys(root.get("keys"));
        Setting limits = root.get("limits")
                .allowOnly(
                        "requestBytes",
                        "requestsPerSecond",
                        "requestSeconds",
                        "accessTokenSeconds",
                        "refreshTokenSeconds");
        return new HubConfig(
                url,
                listening(url),
                root.get("store").optionalText(),
                root.get("auditLog").isPresent() ? root.get("auditLog").path() : null,
                keys,
                EntityInfoSettings.read(root.get("describe")),
                root.get("state").path("state"),
                root.get("metadata").items().stream()
                        .map(source -> MetadataSource.read(source, files, problems))
                        .toList(),
                LoginSettings.read(root, url, keys, files),
                new HubConfig.TrafficLimits(
                        limits.get("requestBytes").number(1 << 20, 1024, 16 << 20),
                        limits.get("requestsPerSecond").number(200, 1, 1_000_000),
                        Duration.ofSeconds(limits.get("requestSeconds").number(20, 1, 20)),
                        Duration.ofSeconds(limits.get("accessTokenSeconds").number(600, 1, 86_400)),
                        Duration.ofSeconds(limits.get("refreshTokenSeconds").number(28_800, 60, 7_776_000))));
    }

    /**
     * Parses the hub's public URL, which must be HTTPS or on loopback. Browsers accept the hub's cross-site cookie from
     * no other origin.
     */
    static URI publicUrl(String text) {
        URI url = URI.create(SamlFields.url(text, "url"));
        boolean bare = url.getRawPath().matches("/?")
                && url.getRawQuery() == null
                && url.getRawFragment() == null
                && url.getRawUserInfo() == null
                && url.getHost() != null;
        if (!bare || !(url.getScheme().equals("https") || (url.getScheme().equals("http") && isLoopback(url)))) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "The url " + quote(text)
                            + " must have no path, and be HTTPS unless it is on loopback; write it like https://hub.example.org.");
        }
        return URI.create(url.getScheme() + "://" + url.getRawAuthority());
    }

    static boolean isLoopback(URI url) {
        return url.getHost() != null && LOOPBACK.matcher(url.getHost()).matches();
    }

    private HubConfig.ListenSettings listening(String url) {
        Setting tls = root.get("tls").allowOnly("key", "cert", "passwordFile", "allowClassical");
        boolean behindProxy = root.get("behindProxy").flag(false);
        Setting listen = root.get("listen");
        InetSocketAddress address =
                listen.isPresent() ? address(listen) : new InetSocketAddress(InetAddress.getLoopbackAddress(), 8080);
        if (!tls.isPresent()
                && !behindProxy
                && (url.startsWith("https:") || !address.getAddress().isLoopbackAddress())) {
            throw listen.or(root.get("url")).problem("would serve plain HTTP to others; add tls, or behindProxy: true");
        }
        // Classical TLS certificates are always allowed, since no browser verifies a post-quantum one yet. Recorded
        // traffic is protected by the key exchange, which must be post-quantum by default.
        Policy policy = tls.get("allowClassical").flag(false)
                ? Policy.defaults().allowClassical()
                : Policy.defaults().allowClassicalSignatures();
        return new HubConfig.ListenSettings(
                address,
                root.get("admin").isPresent() ? address(root.get("admin")) : null,
                tls.isPresent()
                        ? tls.withLocation(() -> Tls.builder()
                                .identity(files.key(tls))
                                .policy(policy)
                                .build())
                        : null,
                behindProxy);
    }

    private static InetSocketAddress address(Setting setting) {
        Matcher parts = ADDRESS.matcher(setting.text());
        if (parts.matches() && Integer.parseInt(parts.group(2)) <= 65_535) {
            InetSocketAddress address = new InetSocketAddress(
                    Objects.requireNonNullElse(parts.group(1), "127.0.0.1"), Integer.parseInt(parts.group(2)));
            if (!address.isUnresolved()) {
                return address;
            }
        }
        throw setting.problem("is " + quote(setting.text()) + "; write a port, or an address like 0.0.0.0:8443");
    }

    private HubConfig.Keys keys(Setting keys) {
        keys.allowOnly("signing", "announced", "encryption", "retiring", "tokens", "pairwiseSecret");
        if (keys.get("signing").items().isEmpty()) {
            throw keys.get("signing").problem("is missing; give at least one key and its certificate");
        }
        return new HubConfig.Keys(
                keyList(keys.get("signing"), Checks::canSign),
                keys.get("announced").items().stream().map(files::certificate).toList(),
                keyList(keys.get("encryption"), Checks::canEncrypt),
                keyList(keys.get("retiring"), Checks::canEncrypt),
                keyList(keys.get("tokens"), TokenAlgorithms::forKey),
                files.secret(keys.get("pairwiseSecret")));
    }

    private List<PrivateCredential> keyList(Setting list, Consumer<Algorithm> check) {
        return list.items().stream()
                .map(item -> item.allowOnly("key", "cert", "passwordFile").withLocation(() -> {
                    PrivateCredential key = files.key(item);
                    check.accept(key.algorithm());
                    PolicyChecks.keyStrength(Policy.defaults(), key.algorithm());
                    return key;
                }))
                .toList();
    }
}
