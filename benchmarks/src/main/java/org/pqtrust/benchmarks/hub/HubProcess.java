package org.pqtrust.benchmarks.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.pqtrust.benchmarks.support.ExternalPrograms;
import org.pqtrust.benchmarks.support.ScratchFolder;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.internal.shared.OutputFiles;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.pki.CertificateAuthority;
import org.pqtrust.pki.CertificateProfile;
import org.pqtrust.pki.ChainValidator;
import org.pqtrust.pki.KeyPurpose;
import org.pqtrust.pki.Tls;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;

/** A hub that was started with the real command. */
public final class HubProcess implements ProxyProcess {
    private final Path folder = Files.createTempDirectory(ScratchFolder.folder(), "hub");
    private final String admin = "http://127.0.0.1:" + ExternalPrograms.freePort();
    private final String url;
    private final String laterRules;
    private final Process process;
    private @Nullable SSLContext clientTls;
    private @Nullable Process valkey;

    /** Starts a hub. {@code rules} ends {@code hub.yaml} now, and {@code laterRules} is added once the partners are known. */
    HubProcess(
            Setup setup, List<PrivateCredential> signing, PrivateCredential encryption, String rules, String laterRules)
            throws IOException {
        this.url = (setup == Setup.TLS ? "https" : "http") + "://127.0.0.1:" + ExternalPrograms.freePort();
        this.laterRules = laterRules;
        List<String> signers = new ArrayList<>();
        signing.forEach(key -> signers.add(saved("signing-" + signers.size(), key)));
        Files.createDirectory(folder.resolve("partners"));
        Files.writeString(folder.resolve("secret"), UUID.randomUUID().toString());
        Path file = Files.writeString(
                folder.resolve("hub.yaml"),
                String.join(
                        "\n",
                        "version: 1",
                        "url: " + url,
                        "listen: " + URI.create(url).getPort(),
                        "admin: " + URI.create(admin).getPort(),
                        "auditLog: audit.log",
                        "limits: {requestsPerSecond: 1000000}",
                        "keys: {pairwiseSecret: secret, signing: " + signers + ", encryption: "
                                + saved("encryption", encryption) + "}",
                        "metadata: {folder: partners}",
                        setup == Setup.TLS ? prepareTls() : setup == Setup.VALKEY ? startValkey() : "",
                        rules));
        ProcessBuilder command = new ProcessBuilder(
                        ExternalPrograms.root().resolve("bin/pqtrust").toString(),
                        "hub",
                        "serve",
                        "--config",
                        file.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        // Lower the JIT thresholds, as in the other comparisons: the RSA hub would otherwise need many minutes of
        // logins to warm up.
        command.environment()
                .put(
                        "PQTRUST_JAVA_OPTS",
                        "-Xmx512m -XX:CompileThresholdScaling=0.2 "
                                + System.getenv().getOrDefault("PQTRUST_JAVA_OPTS", ""));
        process = command.start();
        if (process.inputReader(UTF_8).readLine() == null) {
            throw new IllegalStateException("The hub did not start; see the error above.");
        }
    }

    private String prepareTls() {
        CertificateAuthority ca = CertificateAuthority.in(folder.resolve("ca"))
                .password(UUID.randomUUID().toString().toCharArray())
                .createRoot(Algorithm.ECDSA_P256, "CN=Root", CertificateProfile.root());
        PrivateCredential key =
                CredentialGenerator.of(Algorithm.ECDSA_P256, "CN=hub").selfSigned();
        CertificateProfile server =
                CertificateProfile.leaf(KeyPurpose.TLS_SERVER).names("127.0.0.1");
        Policy policy = Policy.defaults().allowClassicalSignatures();
        clientTls = Tls.builder()
                .trustServers(ChainValidator.builder()
                        .trust(ca.chain())
                        .allowMissingCrls()
                        .policy(policy)
                        .build())
                .policy(policy)
                .build();
        return "tls: " + saved("tls", key.withCertificate(ca.issue(key.publicCredential(), "CN=hub", server)));
    }

    private String startValkey() throws IOException {
        int port = ExternalPrograms.freePort();
        valkey = new ProcessBuilder(
                        ExternalPrograms.peer("valkey/bin/valkey-server"),
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        String.valueOf(port),
                        "--save",
                        "")
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        return "store: redis://127.0.0.1:" + port;
    }

    @Override
    public String url() {
        return url;
    }

    @Override
    public TrustedIdp.Builder asIdentityProvider() throws IOException {
        return face("idp").identityProvider(url + "/idp/metadata");
    }

    @Override
    public TrustedSp.Builder asServiceProvider() throws IOException {
        return face("sp").serviceProvider(url + "/sp/metadata");
    }

    private Metadata face(String role) throws IOException {
        return Metadata.loader()
                .parse(browser(nanos -> {}, 0)
                        .get(url + "/" + role + "/metadata")
                        .getBytes(UTF_8));
    }

    @Override
    public void admit(byte[] metadata) throws IOException {
        SafeFiles.create(folder.resolve("partners/feed.xml"), metadata, SafeFiles.Access.DEFAULT);
        Path file = folder.resolve("hub.yaml");
        OutputFiles.replace(file, (Files.readString(file) + laterRules).getBytes(UTF_8), SafeFiles.Access.DEFAULT);
    }

    @Override
    public Browser browser(LongConsumer latencies, long lateNanos) {
        return new Browser(latencies, lateNanos, clientTls);
    }

    @Override
    public long pid() {
        return process.pid();
    }

    @Override
    public double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    public double heapMegabytes() throws IOException {
        return new Browser()
                .get(admin + "/metrics")
                .lines()
                .filter(line -> line.startsWith("pqtrust_hub_heap_bytes "))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(' '))) / 1e6)
                .sum();
    }

    @Override
    public void close() {
        ExternalPrograms.stop(process);
        if (valkey != null) {
            ExternalPrograms.stop(valkey);
        }
    }

    private String saved(String name, PrivateCredential key) {
        KeyFiles.write(key, folder.resolve(name + ".key"), folder.resolve(name + ".crt"));
        return "{key: " + name + ".key, cert: " + name + ".crt}";
    }
}
