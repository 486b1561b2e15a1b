package org.pqtrust.xmldsig.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.core.internal.Digest;
import org.pqtrust.core.internal.EcCurves;
import org.pqtrust.core.internal.Handles;
import org.pqtrust.core.internal.SignatureScheme;
import org.pqtrust.xmldsig.internal.xml.Namespace;

/**
 * A {@code SignatureMethod} URI and what it stands for. HMAC and DSA are absent on purpose.
 *
 * @param keys the algorithms whose keys can make such a signature
 */
public record SignatureMethod(String uri, Set<Algorithm> keys, SignatureScheme scheme, boolean legacy) {
    private static final String MORE = "http://www.w3.org/2001/04/xmldsig-more#";
    private static final Map<String, SignatureMethod> BY_URI = table();

    public static SignatureMethod forKey(Algorithm algorithm) {
        Checks.canSign(algorithm);
        return forUri(algorithm.xmlUri());
    }

    public static SignatureMethod forUri(String uri) {
        SignatureMethod method = BY_URI.get(uri);
        if (method == null) {
            throw Checks.refusedAlgorithm("signature method", uri);
        }
        return method;
    }

    byte[] sign(PrivateCredential key, byte[] signedInfo) {
        byte[] value = Handles.of(key).sign(scheme, signedInfo);
        return key.algorithm().family() == Algorithm.Family.ECDSA ? EcCurves.toPlain(key.algorithm(), value) : value;
    }

    boolean verifies(PublicCredential key, byte[] signedInfo, byte[] value) {
        return Handles.of(key)
                .verifies(
                        scheme,
                        signedInfo,
                        key.algorithm().family() == Algorithm.Family.ECDSA
                                ? EcCurves.toDer(key.algorithm(), value)
                                : value);
    }

    private static Map<String, SignatureMethod> table() {
        List<SignatureMethod> methods = new ArrayList<>();
        for (Digest digest : Digest.values()) {
            String hash = digest.name().toLowerCase(Locale.ROOT);
            boolean legacy = digest == Digest.SHA1;
            methods.add(new SignatureMethod(
                    (legacy ? Namespace.DS.uri() : MORE) + "rsa-" + hash,
                    family(Algorithm.Family.RSA),
                    SignatureScheme.rsa(digest),
                    legacy));
            methods.add(new SignatureMethod(
                    MORE + "ecdsa-" + hash, family(Algorithm.Family.ECDSA), SignatureScheme.ecdsa(digest), legacy));
        }
        for (Algorithm algorithm : Algorithm.values()) {
            if (algorithm.canSign() && algorithm.protection() != Protection.CLASSICAL) {
                for (String uri : List.of(algorithm.xmlUri(), Namespace.XMLSEC.uri() + algorithm.label())) {
                    methods.add(new SignatureMethod(uri, Set.of(algorithm), SignatureScheme.of(algorithm), false));
                }
            }
        }
        return methods.stream().collect(Collectors.toUnmodifiableMap(SignatureMethod::uri, method -> method));
    }

    private static Set<Algorithm> family(Algorithm.Family family) {
        return Stream.of(Algorithm.values())
                .filter(algorithm -> algorithm.family() == family)
                .collect(Collectors.toUnmodifiableSet());
    }
}
