package org.pqtrust.saml.internal.partner;

import static org.pqtrust.core.internal.shared.Texts.quote;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import javax.security.auth.x500.X500Principal;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.pki.ChainValidator;
import org.pqtrust.pki.KeyPurpose;
import org.pqtrust.pki.VerifiedChain;
import org.pqtrust.pki.internal.shared.X509Parts;

/** Trust in whichever key an authority has certified under one name. */
public record CertificatePathTrust(ChainValidator validator, X500Principal subject) {
    /** What the validator found each key's path to be worth, for as long as that very key object is in use. */
    private static final Cache<PublicCredential, Protection> PATHS =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    /** Validates a chain that a message brought, and returns its key with the validated path. */
    PublicCredential key(List<X509Certificate> chain, Protection floor) {
        X500Principal named = chain.get(0).getSubjectX500Principal();
        if (!named.equals(subject)) {
            throw new PqTrustException(
                    Reason.NAME_MISMATCH,
                    "The message's certificate is for " + quote(named.getName()) + ", not " + quote(subject.getName())
                            + "; check the partner's subject.");
        }
        VerifiedChain verified = validator.validate(chain, KeyPurpose.SIGNING);
        // The validator may admit classical chains, for classical keys. A post-quantum key needs a post-quantum chain,
        // or whoever breaks the classical issuer could certify one.
        if (verified.links().get(0).protection() != Protection.CLASSICAL && floor != Protection.CLASSICAL) {
            PolicyChecks.floor("certificate chain", verified.protection(), Protection.POST_QUANTUM);
        }
        PublicCredential key = X509Parts.credential(verified.leaf().certificates());
        PATHS.put(key, verified.protection());
        return key;
    }

    /** Returns the weakest link of the path that {@link #key} returned with a key. */
    static Protection weakestLink(PublicCredential key) {
        return Objects.requireNonNullElse(PATHS.getIfPresent(key), Protection.CLASSICAL);
    }
}
