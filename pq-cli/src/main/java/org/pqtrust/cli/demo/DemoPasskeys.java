package org.pqtrust.cli.demo;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.fido.Ceremony;
import org.pqtrust.fido.Passkey;
import org.pqtrust.fido.PasskeyAlgorithm;
import org.pqtrust.fido.PasskeyStore;
import org.pqtrust.fido.RelyingParty;
import org.pqtrust.fido.SoftwareAuthenticator;
import org.pqtrust.fido.SoftwareClient;
import org.pqtrust.fido.UserHandle;
import org.pqtrust.fido.VerifiedPasskeyLogin;
import org.pqtrust.saml.Authentication;

/** Passkeys at the served demo's identity provider. Anyone may register one for any name. Not thread-safe. */
final class DemoPasskeys {
    /** The attribute in which the identity provider names the algorithm of the passkey that was used. */
    static final String ALGORITHM_ATTRIBUTE = "passkeyAlgorithm";

    /** A ceremony that a login page began: a registration if it has a user, and otherwise a login. */
    record StartedCeremony(Ceremony ceremony, @Nullable UserHandle user) {}

    private final String origin;
    private final PasskeyStore store = PasskeyStore.inMemory();
    private final RelyingParty party;
    private final Map<String, UserHandle> users = new LinkedHashMap<>();

    /** A software authenticator for each user and algorithm. Browsers have no post-quantum authenticator yet. */
    private final Map<String, Map<PasskeyAlgorithm, SoftwareClient>> software = new HashMap<>();

    DemoPasskeys(String origin) {
        this.origin = origin;
        this.party = RelyingParty.builder()
                .id(URI.create(origin).getHost())
                .name("pqtrust demo")
                .origin(origin)
                .passkeys(store)
                .algorithms(PasskeyAlgorithm.values())
                .policy(Policy.defaults().allowClassicalUntilUpgraded())
                .build();
    }

    static String protectionInWords(PasskeyAlgorithm algorithm) {
        String meaning = switch (algorithm.protection()) {
            case CLASSICAL -> "a large quantum computer could forge its signatures";
            case POST_QUANTUM -> "no known quantum attack forges its signatures";
            case HYBRID -> "a forger must break both its classical and its post-quantum half";
        };
        return "The passkey is " + algorithm.protection() + " (" + algorithm + "): " + meaning + ".";
    }

    StartedCeremony startRegistration(String name) {
        return new StartedCeremony(party.startRegistration(user(name), name), user(name));
    }

    StartedCeremony startLogin() {
        return new StartedCeremony(party.startLogin(), null);
    }

    Passkey register(StartedCeremony started, String response) {
        return party.finishRegistration(
                        requireNonNull(started.user()),
                        response,
                        started.ceremony().state())
                .passkey();
    }

    Authentication logIn(StartedCeremony started, String response) {
        VerifiedPasskeyLogin login =
                party.finishLogin(response, started.ceremony().state());
        String name = users.entrySet().stream()
                .filter(entry -> entry.getValue().equals(login.user()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new PqTrustException(
                        Reason.PASSKEY_UNKNOWN, "The demo has forgotten this user; create a new passkey."));
        return DemoParties.user(name)
                .withContextClass(login.contextClass())
                .withAttribute(ALGORITHM_ATTRIBUTE, login.passkey().algorithm().toString());
    }

    /** Logs in with a software authenticator inside the demo, after registering it if it is new. */
    @SuppressWarnings("CheckReturnValue") // finishRegistration stores the passkey itself.
    Authentication logInWithSoftware(String name, PasskeyAlgorithm algorithm) {
        UserHandle user = user(name);
        Map<PasskeyAlgorithm, SoftwareClient> own =
                software.computeIfAbsent(name, absent -> new EnumMap<>(PasskeyAlgorithm.class));
        SoftwareClient client = own.get(algorithm);
        if (client == null) {
            client = SoftwareClient.of(
                    origin,
                    SoftwareAuthenticator.builder().algorithms(algorithm).build());
            Ceremony ceremony = party.startRegistration(user, name);
            party.finishRegistration(user, client.create(ceremony.options()), ceremony.state());
            own.put(algorithm, client);
        }
        StartedCeremony started = startLogin();
        return logIn(started, client.get(started.ceremony().options()));
    }

    /**
     * Returns the handle for a name, and adds the user if new. The oldest user is forgotten when there are too many.
     */
    private UserHandle user(String name) {
        DemoParties.user(name);
        if (!users.containsKey(name) && users.size() == RecentValues.CAPACITY) {
            String oldest = users.keySet().iterator().next();
            store.ofUser(requireNonNull(users.remove(oldest))).forEach(passkey -> store.remove(passkey.id()));
            software.remove(oldest);
        }
        return users.computeIfAbsent(name, absent -> UserHandle.random());
    }
}
