package org.pqtrust.benchmarks.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.pqtrust.benchmarks.support.PartyKeys;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.store.StateStore;

/** A hub with its identity providers and service providers, which live in this process and check all that it sends. */
public final class Federation implements AutoCloseable {
    /**
     * The average number of requests to the hub in a login. A login takes two, or four at the half of the services
     * where the user chooses an identity provider.
     */
    public static final double REQUESTS_PER_LOGIN = 3;

    private static final Authentication USER = Authentication.of("alice")
            .withAttribute("mail", "alice@example.org")
            .withAttribute("displayName", "Alice Example")
            .withAttribute("affiliation", "staff", "member");

    private final boolean hybrid;
    private final Setup setup;
    private final ProxyProcess hub;
    private final List<IdentityProvider> idps = new ArrayList<>();
    private final List<ServiceProvider> sps = new ArrayList<>();

    /**
     * Starts a federation. In a hybrid one, each party has its own P-256, ML-DSA-44 and X-Wing keys. Otherwise all
     * parties share a few RSA-3072 keys.
     */
    public Federation(Setup setup, int idpCount, int spCount) throws IOException, InterruptedException {
        this.setup = setup;
        this.hybrid = setup.isHybrid();
        String defaults = "identityProviders: {default: {allowClassical: " + !hybrid + "}}\nserviceProviders:\n"
                + "  default: {allowClassical: " + !hybrid + ", release: [mail, displayName, affiliation]}\n";
        StringBuilder rules = new StringBuilder();
        for (int i = 0; i < spCount; i += 2) {
            rules.append(
                    "  " + entityId("sp", i) + ": {identityProviders: \"" + entityId("idp", i % idpCount) + "\"}\n");
        }
        List<PrivateCredential> keys = signing("hub");
        hub = setup == Setup.SATOSA
                ? new SatosaProcess(keys.get(0))
                : new HubProcess(setup, keys, encryption(keys, "hub"), defaults, rules.toString());
        try {
            join(idpCount, spCount);
        } catch (IOException | InterruptedException | RuntimeException e) {
            hub.close();
            throw e;
        }
    }

    public ProxyProcess hub() {
        return hub;
    }

    /** Logs a user in at a random service. */
    void login(Browser browser) throws IOException {
        int service = ThreadLocalRandom.current().nextInt(sps.size());
        int home = service % 2 == 0
                ? service % idps.size()
                : ThreadLocalRandom.current().nextInt(idps.size());
        ServiceProvider sp = sps.get(service);
        LoginRequest request = sp.startLogin(hub.url() + "/idp/metadata");
        String page = browser.send(request.message().url(), request.message().fields());
        if (page.startsWith(hub.url())) {
            browser.get(page);
            page = browser.get(page.replace("/choose", "/login") + "&idp=" + entityId("idp", home));
        }
        IdentityProvider idp = idps.get(home);
        Incoming asked = page.startsWith("https:")
                ? Incoming.query(URI.create(page).getRawQuery())
                : Incoming.form(Browser.form(page));
        BrowserMessage response = idp.respond(idp.verifyRequest(asked), USER);
        VerifiedLogin login =
                sp.finishLogin(Browser.form(browser.send(response.url(), response.fields())), request.state());
        Protection expected = hybrid ? Protection.HYBRID : Protection.CLASSICAL;
        boolean isProtected = setup == Setup.SATOSA
                || (List.of(expected.label()).equals(login.attributes().get("urn:pqtrust:attribute:protection"))
                        && login.encryptionProtection().equals(Optional.of(expected)));
        if (!isProtected
                || login.attributes().values().stream().noneMatch(values -> values.contains("alice@example.org"))) {
            throw new IllegalStateException("The login was not as configured: " + login.attributes());
        }
    }

    @Override
    public void close() {
        hub.close();
    }

    private void join(int idpCount, int spCount) throws IOException, InterruptedException {
        Policy policy = hybrid ? Policy.defaults() : Policy.defaults().allowClassical();
        TrustedSp asSp = hub.asServiceProvider().policy(policy).build();
        TrustedIdp asIdp = hub.asIdentityProvider().policy(policy).build();
        StateStore store = StateStore.inMemory();
        ByteArrayOutputStream feed = new ByteArrayOutputStream();
        feed.writeBytes("<EntitiesDescriptor xmlns=\"urn:oasis:names:tc:SAML:2.0:metadata\">".getBytes(UTF_8));
        for (int i = 0; i < idpCount; i++) {
            idps.add(IdentityProvider.builder()
                    .entityId(entityId("idp", i))
                    .loginUrl(entityId("idp", i) + "/login")
                    .signWith(signing("idp").toArray(PrivateCredential[]::new))
                    .store(store)
                    .trust(asSp)
                    .build());
            feed.writeBytes(idps.get(i).metadata());
        }
        for (int i = 0; i < spCount; i++) {
            List<PrivateCredential> keys = signing("sp");
            sps.add(ServiceProvider.builder()
                    .entityId(entityId("sp", i))
                    .consumerUrl(entityId("sp", i) + "/acs")
                    .signWith(keys.toArray(PrivateCredential[]::new))
                    .decryptWith(encryption(keys, "sp"))
                    .store(store)
                    .trust(asIdp)
                    .build());
            feed.writeBytes(sps.get(i).metadata());
        }
        feed.writeBytes("</EntitiesDescriptor>".getBytes(UTF_8));
        hub.admit(feed.toByteArray());
        for (int tries = 0; ; tries++) {
            try {
                login(hub.browser(nanos -> {}, 0));
                return;
            } catch (IOException notReadYet) {
                if (tries == 240) {
                    throw notReadYet;
                }
                Thread.sleep(500);
            }
        }
    }

    private List<PrivateCredential> signing(String role) {
        return hybrid
                ? Stream.of(Algorithm.ECDSA_P256, Algorithm.ML_DSA_44)
                        .map(algorithm ->
                                CredentialGenerator.of(algorithm, "CN=" + role).selfSigned())
                        .toList()
                : List.of(PartyKeys.signing("rsa-3072", role).first());
    }

    private PrivateCredential encryption(List<PrivateCredential> signing, String role) {
        return hybrid
                ? CredentialGenerator.of(Algorithm.X_WING, "CN=" + role).issuedBy(signing.get(1))
                : signing.get(0);
    }

    private static String entityId(String role, int number) {
        return "https://" + role + number + ".example.org";
    }
}
