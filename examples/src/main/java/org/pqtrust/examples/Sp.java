package org.pqtrust.examples;

import java.nio.file.Path;
import java.util.Map;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.VerifiedLogin;

/** A service provider. Call {@code start} from your login page and {@code finish} from your consumer URL. */
final class Sp {
    private final ServiceProvider sp;

    Sp(Path keys) {
        sp = ServiceProvider.builder()
                .entityId("https://sp.example.org")
                .consumerUrl("https://sp.example.org/acs")
                .signWith(KeyFiles.readPrivate(keys.resolve("sp.key")))
                .decryptWith(KeyFiles.readPrivate(keys.resolve("sp-encryption.key")))
                .trust(TrustedIdp.builder("https://idp.example.org")
                        .loginUrl("https://idp.example.org/login")
                        .signingKeys(KeyFiles.readPublic(keys.resolve("idp.crt")))
                        .build())
                .build();
    }

    /** Send the browser {@code message().html()}, and keep {@code state()} in a cookie. */
    LoginRequest start() {
        return sp.startLogin("https://idp.example.org");
    }

    /** Returns the user, or throws a PqTrustException with a reason code. */
    VerifiedLogin finish(Map<String, String> postedFields, String stateFromCookie) {
        return sp.finishLogin(postedFields, stateFromCookie);
    }
}
