package org.pqtrust.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.pqtrust.cli.common.Resources;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.hub.Hub;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LocalizedText;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;

/**
 * A real {@link Hub} on loopback, between the demo's service provider and three identity providers of different
 * strength. The hub's keys and configuration are in a temporary folder, which {@link #close} deletes.
 */
final class DemoHub implements AutoCloseable {
    static final String LABEL = "hub";

    private final String url;
    private final Path folder;
    private final PrivateCredential classicalSigning =
            generator(Algorithm.RSA_2048, "hub").selfSigned();
    private final PrivateCredential signing =
            generator(Algorithm.ML_DSA_65, "hub").selfSigned();
    private final PrivateCredential classicalEncryption =
            generator(Algorithm.RSA_2048, "hub encryption").issuedBy(classicalSigning);
    private final PrivateCredential encryption =
            generator(Algorithm.ML_KEM_768, "hub encryption").issuedBy(signing);
    private final List<DemoIdp.Tenant> tenants;
    private final DemoSp.Connection connection;
    private final Hub hub;

    /** Starts the hub on a free port. {@code problems} receives what goes wrong in the hub's background. */
    DemoHub(String idpUrl, String spUrl, Consumer<PqTrustException> problems) throws IOException {
        int port = freePort();
        url = "http://127.0.0.1:" + port;
        tenants = List.of(
                tenant(idpUrl, "university", "Lattice University (post-quantum)", DemoMode.PURE, encryption),
                tenant(
                        idpUrl,
                        "institute",
                        "Two Keys Institute (hybrid)",
                        DemoMode.COMPOSITE,
                        encryption,
                        classicalEncryption),
                tenant(idpUrl, "college", "Old Town College (classical)", DemoMode.CLASSICAL, classicalEncryption));
        connection = connection(spUrl);
        folder = Files.createTempDirectory("pqtrust-demo-hub");
        try {
            hub = Hub.start(writeConfiguration(port, idpUrl), problems);
        } catch (IOException | RuntimeException e) {
            deleteFolder();
            throw e;
        }
    }

    String url() {
        return url;
    }

    /** Returns the identity providers behind the hub, which the caller must serve. */
    List<DemoIdp.Tenant> tenants() {
        return tenants;
    }

    /** Returns the service provider in front of the hub, which the caller must serve. */
    DemoSp.Connection connection() {
        return connection;
    }

    private DemoIdp.Tenant tenant(
            String idpUrl, String label, String name, DemoMode mode, PrivateCredential... encryptTo) {
        PrivateCredential ownSigning = generator(mode.signing().get(0), label).selfSigned();
        TrustedSp hubAsSp = TrustedSp.builder(url + "/sp/metadata")
                .consumerUrl(url + "/sp/consume-assertion")
                .logoutUrl(url + "/sp/single-logout", Binding.POST)
                .signingKeys(signing.publicCredential(), classicalSigning.publicCredential())
                .encryptionKeys(DemoKeys.publicKeys(List.of(encryptTo)))
                // The hub leaves the NameID of a logout request unencrypted for a classical partner.
                .policy(mode == DemoMode.CLASSICAL ? Policy.defaults().allowClassical() : mode.policy())
                .build();
        IdentityProvider idp = IdentityProvider.builder()
                .entityId(idpUrl + "/" + label)
                .loginUrl(idpUrl + "/" + label + "/login")
                .describe(named(name))
                .logoutUrl(idpUrl + "/" + label + "/logout")
                .signWith(ownSigning)
                .decryptWith(generator(mode.encryption().get(0), label + " encryption")
                        .issuedBy(ownSigning))
                .store(DemoParties.boundedStore())
                .trust(hubAsSp)
                .build();
        return new DemoIdp.Tenant(label, name, idp);
    }

    private DemoSp.Connection connection(String spUrl) {
        DemoKeys keys = DemoKeys.generate(DemoMode.COMPOSITE);
        TrustedIdp hubAsIdp = TrustedIdp.builder(url + "/idp/metadata")
                .loginUrl(url + "/idp/single-sign-on")
                .logoutUrl(url + "/idp/single-logout", Binding.POST)
                .signingKeys(signing.publicCredential(), classicalSigning.publicCredential())
                // A floor for encryption would also bind logout requests, for which the hub publishes no key.
                .policy(Policy.defaults().requireSignature(Protection.HYBRID))
                .build();
        ServiceProvider sp = ServiceProvider.builder()
                .entityId(spUrl + "/" + LABEL)
                .consumerUrl(spUrl + "/" + LABEL + "/acs")
                .logoutUrl(spUrl + "/" + LABEL + "/logout")
                .describe(named("pqtrust demo"))
                .signWith(keys.sp().get(0))
                .decryptWith(keys.spEncryption().get(0))
                .store(DemoParties.boundedStore())
                .trust(hubAsIdp)
                .build();
        return new DemoSp.Connection(LABEL, hubAsIdp.entityId(), sp);
    }

    /** Writes {@code hub.yaml} and the files that it names, and returns its path. */
    private Path writeConfiguration(int port, String idpUrl) throws IOException {
        writeKey("signing-rsa", classicalSigning);
        writeKey("signing-ml-dsa", signing);
        writeKey("encryption-rsa", classicalEncryption);
        writeKey("encryption-ml-kem", encryption);
        Files.writeString(folder.resolve("pairwise.secret"), HexFormat.of().formatHex(Providers.randomBytes(32)));
        Path partners = Files.createDirectory(folder.resolve("partners"));
        Files.write(partners.resolve("service.xml"), connection.sp().metadata());
        for (DemoIdp.Tenant tenant : tenants) {
            Files.write(partners.resolve(tenant.label() + ".xml"), tenant.idp().metadata());
        }
        String yaml = new String(Resources.read(DemoHub.class, "hub.yaml"), UTF_8);
        return Files.writeString(
                folder.resolve("hub.yaml"),
                yaml.replace("HUB_PORT", String.valueOf(port)).replace("IDP_URL", idpUrl));
    }

    private void writeKey(String name, PrivateCredential key) {
        KeyFiles.write(key, folder.resolve(name + ".key"), folder.resolve(name + ".crt"));
    }

    /** Returns a generator of keys. RSA keys get 2048 bits, since each of 3072 bits delays the start by a second or so. */
    private static CredentialGenerator generator(Algorithm algorithm, String owner) {
        return CredentialGenerator.of(
                algorithm == Algorithm.RSA_3072 ? Algorithm.RSA_2048 : algorithm, "CN=Demo " + owner);
    }

    private static EntityInfo named(String name) {
        return EntityInfo.builder().displayName(LocalizedText.of("en", name)).build();
    }

    /** Finds a free port. The hub cannot pick one itself, because its partners must know its address beforehand. */
    private static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            return free.getLocalPort();
        }
    }

    @Override
    public synchronized void close() {
        hub.close();
        deleteFolder();
    }

    private void deleteFolder() {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw SafeFiles.unwritable(folder, e);
        }
    }
}
