package org.pqtrust.saml.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.internal.metadata.Origin;
import org.pqtrust.saml.internal.model.Endpoint;
import org.pqtrust.xmldsig.Carrier;

/**
 * What is known about a partner in either role.
 *
 * @param services its login or consumer endpoints, the default first
 * @param signingMethods the signature algorithms that it says it verifies; empty if it does not say
 * @param preferred the bindings to try before HTTP-POST
 * @param encryptNameId whether the operator asked for an encrypted NameID
 */
public record Partner(
        String entityId,
        List<PublicCredential> signingKeys,
        List<PublicCredential> encryptionKeys,
        Set<String> signingMethods,
        List<Endpoint> services,
        List<Endpoint> logouts,
        Set<Binding> preferred,
        int longestUrl,
        boolean encryptNameId,
        Carrier carrier,
        Policy policy,
        Origin origin) {
    /** Returns endpoints in the order in which to try them. */
    public List<Endpoint> ranked(List<Endpoint> endpoints) {
        return endpoints.stream()
                .sorted(Comparator.comparing((Endpoint endpoint) -> !preferred.contains(endpoint.binding()))
                        .thenComparing(Endpoint::binding))
                .toList();
    }
}
