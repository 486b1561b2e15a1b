package org.pqtrust.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.saml.VerifiedLogin;

/** The login on pqtrust's public API, with its default checks. */
final class PqTrustLogin implements Login {
    private final PrivateCredential idpKey;
    private final PrivateCredential encryptionKey;
    private final ServiceProvider sp;
    private final IdentityProvider idp;

    PqTrustLogin(Algorithm signature, Algorithm encryption) {
        idpKey = CredentialGenerator.of(signature, "CN=IdP").selfSigned();
        PrivateCredential spKey = CredentialGenerator.of(signature, "CN=SP").selfSigned();
        encryptionKey = CredentialGenerator.of(encryption, "CN=SP encryption").issuedBy(spKey);
        Policy policy = Policy.defaults().requireEncryption(encryption.protection());
        if (signature.protection() == Protection.CLASSICAL) {
            policy = policy.allowClassical();
        }
        sp = ServiceProvider.builder()
                .entityId(SP)
                .consumerUrl(CONSUMER_URL)
                .signWith(spKey)
                .decryptWith(encryptionKey)
                .trust(TrustedIdp.builder(IDP)
                        .loginUrl(LOGIN_URL)
                        .signingKeys(idpKey.publicCredential())
                        .policy(policy)
                        .build())
                .build();
        idp = IdentityProvider.builder()
                .entityId(IDP)
                .loginUrl(LOGIN_URL)
                .signWith(idpKey)
                .trust(TrustedSp.builder(SP)
                        .consumerUrl(CONSUMER_URL)
                        .signingKeys(spKey.publicCredential())
                        .encryptionKeys(encryptionKey.publicCredential())
                        .policy(policy)
                        .build())
                .build();
    }

    @Override
    public Outcome run() {
        LoginRequest request = sp.startLogin(IDP);
        Authentication user = Authentication.of(USER);
        for (Map.Entry<String, String> attribute : ATTRIBUTES.entrySet()) {
            user = user.withAttribute(attribute.getKey(), attribute.getValue());
        }
        BrowserMessage response =
                idp.respond(idp.verifyRequest(request.message().fields()), user);
        VerifiedLogin login = sp.finishLogin(response.fields(), request.state());
        return new Outcome(
                login.nameId(),
                login.attributes(),
                requireNonNull(request.message().fields().get("SAMLRequest")),
                requireNonNull(response.fields().get("SAMLResponse")));
    }

    @Override
    public String providers() {
        return "sign " + idpKey.algorithm() + " on " + idpKey.providerName() + ", encrypt " + encryptionKey.algorithm()
                + " on " + encryptionKey.providerName();
    }
}
