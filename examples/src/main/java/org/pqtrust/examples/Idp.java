package org.pqtrust.examples;

import java.nio.file.Path;
import java.util.Map;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.saml.VerifiedRequest;

/** An identity provider. Call {@code login} from your login URL, with the user whom you have authenticated. */
final class Idp {
    private final IdentityProvider idp;

    Idp(Path keys) {
        idp = IdentityProvider.builder()
                .entityId("https://idp.example.org")
                .loginUrl("https://idp.example.org/login")
                .signWith(KeyFiles.readPrivate(keys.resolve("idp.key")))
                .trust(TrustedSp.builder("https://sp.example.org")
                        .consumerUrl("https://sp.example.org/acs")
                        .signingKeys(KeyFiles.readPublic(keys.resolve("sp.crt")))
                        .encryptionKeys(KeyFiles.readPublic(keys.resolve("sp-encryption.crt")))
                        .build())
                .build();
    }

    /** Send the browser the result's {@code html()}. */
    BrowserMessage login(Map<String, String> postedFields, String user) {
        VerifiedRequest request = idp.verifyRequest(postedFields);
        return idp.respond(request, Authentication.of(user).withAttribute("role", "staff"));
    }
}
