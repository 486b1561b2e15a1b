package org.pqtrust.saml.internal;

import static org.pqtrust.core.internal.Texts.quote;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.saml.internal.model.RequestData;
import org.pqtrust.saml.internal.opensaml.MessageReader;
import org.pqtrust.xmldsig.internal.EnvelopedVerifier;

/** Checks an AuthnRequest from one service provider: everything but replay, which needs state. */
public record RequestValidator(
        TrustedSp partner, Map<Integer, String> consumerIndexes, String loginUrl, Timing timing, Limits limits) {
    /** A request has no expiry of its own, and a browser takes seconds to deliver it. */
    public static final Duration LIFETIME = Duration.ofMinutes(5);

    /** A request that passed, and the registered URL at which to answer it. */
    public record Accepted(
            RequestData request,
            String consumerUrl,
            EnvelopedVerifier.Result signature,
            List<PublicCredential> offeredKeys) {}

    public Accepted validate(Inbound message) {
        EnvelopedVerifier verifier = new EnvelopedVerifier(partner.signingKeys(), partner.policy(), limits);
        EnvelopedVerifier.Result signature = verifier.strongest("request", verifier.verifyIfSigned(message.root()));
        List<PublicCredential> offered = OfferedKeys.read(message.root(), partner.encryptionKeys());
        RequestData request = MessageReader.request(message.root());
        Values.expect(
                Reason.DESTINATION_MISMATCH,
                "The request's Destination",
                request.header().destination(),
                loginUrl,
                "check the login URL on both sides");
        timing.checkStarted("request", request.header().issueInstant());
        timing.checkNotEnded("request", request.header().issueInstant().plus(LIFETIME));
        if (request.binding() != null) {
            Values.expect(
                    Reason.MESSAGE_UNSUPPORTED,
                    "The request's ProtocolBinding",
                    request.binding(),
                    PostBinding.URI,
                    "have the service provider ask for HTTP-POST");
        }
        return new Accepted(request, consumerUrl(request), signature, offered);
    }

    private String consumerUrl(RequestData request) {
        List<String> registered = partner.consumerUrls();
        Integer index = request.consumerIndex();
        String url = request.consumerUrl();
        if (url == null) {
            url = index == null ? registered.get(0) : consumerIndexes.get(index);
        }
        if (url == null || !registered.contains(url)) {
            throw new PqTrustException(
                    Reason.RECIPIENT_MISMATCH,
                    "The request asks for the consumer service " + quote(url != null ? url : index)
                            + ", which is not registered for its sender; add it or correct the request.");
        }
        return url;
    }
}
