package org.pqtrust.benchmarks.hub;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.pqtrust.benchmarks.support.ExternalPrograms;
import org.pqtrust.benchmarks.support.ScratchFolder;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;

/** SATOSA in one gunicorn worker, with one RSA key. It does not encrypt what it sends, since its only cipher is Triple DES. */
public final class SatosaProcess implements ProxyProcess {
    private final Path folder = Files.createTempDirectory(ScratchFolder.folder(), "satosa");
    private final String address = "127.0.0.1:" + ExternalPrograms.freePort();
    private final PrivateCredential key;
    private @Nullable Process process;

    SatosaProcess(PrivateCredential key) throws IOException {
        this.key = key;
        KeyFiles.write(key, folder.resolve("proxy.key"), folder.resolve("proxy.crt"));
        Files.write(folder.resolve("proxy.py"), ExternalPrograms.resource(SatosaProcess.class, "proxy.py"));
    }

    @Override
    public String url() {
        return "http://" + address;
    }

    @Override
    public long pid() {
        return requireNonNull(process).children().findAny().orElseThrow().pid();
    }

    @Override
    public double cpuSeconds() throws IOException {
        return Double.parseDouble(new Browser().get(url() + "/cpu"));
    }

    @Override
    public TrustedIdp.Builder asIdentityProvider() {
        return TrustedIdp.builder(url() + "/idp/metadata")
                .loginUrl(url() + "/saml/sso")
                .signingKeys(key.publicCredential());
    }

    @Override
    public TrustedSp.Builder asServiceProvider() {
        return TrustedSp.builder(url() + "/sp/metadata")
                .consumerUrl(url() + "/saml/acs")
                .signingKeys(key.publicCredential())
                .encryptionKeys(key.publicCredential());
    }

    @Override
    public void admit(byte[] metadata) throws IOException {
        Files.write(folder.resolve("partners.xml"), metadata);
        ProcessBuilder command = new ProcessBuilder(
                        ExternalPrograms.peer("python/bin/gunicorn"),
                        "--bind",
                        address,
                        "--log-level",
                        "error",
                        "--no-control-socket",
                        "proxy:app")
                .directory(folder.toFile())
                .inheritIO();
        command.environment()
                .putAll(Map.of(
                        "PROXY_URL",
                        url(),
                        "XMLSEC1",
                        ExternalPrograms.peer("conda/bin/xmlsec1"),
                        "PYTHONWARNINGS",
                        "ignore"));
        process = command.start();
    }

    @Override
    public Browser browser(LongConsumer latencies, long lateNanos) {
        return new Browser(latencies, lateNanos, null);
    }

    @Override
    public void close() {
        if (process != null) {
            ExternalPrograms.stop(process);
        }
    }
}
