package org.pqtrust.hub.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.SafeFiles;

/** Writes a folder with a working configuration and new keys. */
public final class StarterFolder {
    public static final String FILE = "hub.yaml";

    private static final String YAML = """
            version: 1
            url: {url}
            {listen}
            auditLog: audit.log
            # admin: 127.0.0.1:9090          # serves /metrics
            # store: rediss://:password@valkey.example.org:6379   # for several nodes

            keys:
              # A classical and a post-quantum key sign a hybrid, which classical partners read too.
              signing:
                - {key: signing-rsa.key, cert: signing-rsa.crt}
                - {key: signing-ml-dsa.key, cert: signing-ml-dsa.crt}
              encryption:
                - {key: encryption-rsa.key, cert: encryption-rsa.crt}
                - {key: encryption-ml-kem.key, cert: encryption-ml-kem.crt}
              tokens:
                - {key: tokens-ml-dsa.key}
                - {key: tokens-ecdsa.key}
                - {key: tokens-rsa.key}
              # Every user's identifier at every service follows from it. Back it up, and never change it.
              pairwiseSecret: pairwise.secret

            # Put your partners' metadata into this folder, or add a federation's url and signedBy.
            metadata:
              - folder: partners

            singleLogout: true
            # pages:
            #   logo: logo.svg
            #   helpUrl: mailto:help@example.org
            #   texts: {en: texts.yaml}

            identityProviders:
              default:
                allowClassical: false   # until-upgraded admits those that have not moved yet

            serviceProviders:
              default:
                allowClassical: false
              # https://sp.example.org:
              #   allowClassical: until-upgraded
              #   release: [mail]
              #   floor: post-quantum

            clients:
              # my-app:
              #   redirectUris: [https://app.example.org/callback]
              #   secretFile: my-app.secret
              #   algorithm: ML-DSA-44
              #   claims: {email: mail}
            """;

    private StarterFolder() {}

    public static Path write(Path folder, String url) {
        URI uri = ConfigReader.publicUrl(url);
        SafeFiles.requireAbsent(folder);
        String listen = uri.getScheme().equals("https")
                ? "listen: 127.0.0.1:8080\nbehindProxy: true   # or give tls: {key: ..., cert: ...}"
                : "listen: \"" + uri.getHost() + ":" + (uri.getPort() < 0 ? 80 : uri.getPort()) + "\"";
        Path scratch = null;
        try {
            Path parent = requireNonNull(folder.toAbsolutePath().getParent());
            SafeFiles.createDirectories(parent);
            // Fill an owner-only temporary folder and then rename it, so that the hub's folder appears whole or not at
            // all.
            scratch = Files.createTempDirectory(parent, ".hub-");
            fill(scratch, YAML.replace("{url}", uri.toString()).replace("{listen}", listen));
            Files.move(scratch, folder);
            return folder.resolve(FILE);
        } catch (IOException e) {
            throw SafeFiles.unwritable(folder, e);
        } finally {
            remove(scratch);
        }
    }

    private static void fill(Path folder, String yaml) throws IOException {
        PrivateCredential classical =
                pair(folder, "signing-rsa", generator(Algorithm.RSA_3072).selfSigned());
        PrivateCredential postQuantum =
                pair(folder, "signing-ml-dsa", generator(Algorithm.ML_DSA_44).selfSigned());
        pair(folder, "encryption-rsa", generator(Algorithm.RSA_3072).issuedBy(classical));
        pair(folder, "encryption-ml-kem", generator(Algorithm.ML_KEM_768).issuedBy(postQuantum));
        Map.of("ml-dsa", Algorithm.ML_DSA_44, "ecdsa", Algorithm.ECDSA_P256, "rsa", Algorithm.RSA_3072)
                .forEach((name, algorithm) -> KeyFiles.writePrivate(
                        PrivateCredential.generate(algorithm), folder.resolve("tokens-" + name + ".key"), new char[0]));
        String secret = HexFormat.of().formatHex(Providers.randomBytes(32)) + "\n";
        SafeFiles.create(folder.resolve("pairwise.secret"), secret.getBytes(UTF_8), SafeFiles.Access.OWNER);
        SafeFiles.create(folder.resolve(FILE), yaml.getBytes(UTF_8), SafeFiles.Access.OWNER);
        SafeFiles.create(
                folder.resolve("texts.yaml"), PageSettings.builtInFile().getBytes(UTF_8), SafeFiles.Access.DEFAULT);
        Files.createDirectory(folder.resolve("partners"));
    }

    private static CredentialGenerator generator(Algorithm algorithm) {
        return CredentialGenerator.of(algorithm, "CN=pqtrust hub").validFor(Duration.ofDays(3650));
    }

    private static PrivateCredential pair(Path folder, String name, PrivateCredential key) {
        KeyFiles.write(key, folder.resolve(name + ".key"), folder.resolve(name + ".crt"));
        return key;
    }

    private static void remove(@Nullable Path scratch) {
        File[] left = scratch == null ? null : scratch.toFile().listFiles();
        if (scratch != null && left != null) {
            Stream.of(left).forEach(File::delete);
            scratch.toFile().delete();
        }
    }
}
