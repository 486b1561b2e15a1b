package org.pqtrust.saml;

import static org.pqtrust.core.internal.shared.Texts.quote;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.saml.internal.binding.EncodedMessage;
import org.pqtrust.saml.internal.binding.Endpoint;
import org.pqtrust.saml.internal.binding.PostBinding;
import org.pqtrust.saml.internal.binding.ReceivedMessage;
import org.pqtrust.saml.internal.logout.RecentLogouts;
import org.pqtrust.saml.internal.message.EncryptedElements;
import org.pqtrust.saml.internal.message.Header;
import org.pqtrust.saml.internal.message.LogoutData;
import org.pqtrust.saml.internal.message.MessageWriter;
import org.pqtrust.saml.internal.message.ResponseData;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.message.TextFields;
import org.pqtrust.saml.internal.opensaml.MessageReader;
import org.pqtrust.saml.internal.partner.LocalParty;
import org.pqtrust.saml.internal.partner.PartnerChannel;
import org.pqtrust.xmlenc.internal.shared.Encryptor;
import org.w3c.dom.Element;

/**
 * One party's side of SAML single logout through the browser. It handles the protocol; ending sessions is yours. Every
 * request is signed and held to its partner's floors. Thread-safe.
 *
 * <pre>{@code
 * // The user logs out here. End your own session, and then send the browser this message:
 * BrowserMessage toPartner = sp.logout().start(login.session(), null);
 *
 * // At the logout URL:
 * if (incoming.isRequest()) {
 *     VerifiedLogout request = sp.logout().verify(incoming);
 *     // End each session for which request.covers(session) holds, and then send the browser this message:
 *     BrowserMessage answer = sp.logout().answer(request, LogoutResult.COMPLETE);
 * } else {
 *     LogoutResult result = sp.logout().finish(incoming);
 * }
 * }</pre>
 */
public final class SingleLogout {
    private static final String PENDING = "logout";
    private static final String DEFERRED = "deferred-logout";

    /**
     * How long a logout may take. An identity provider may first send the browser to each of its other service
     * providers.
     */
    private static final Duration TIMEOUT = Duration.ofMinutes(15);

    private static final int MOST_SESSION_INDEXES = 64;

    private final @Nullable RecentLogouts ended;
    private final LocalParty self;
    private final String url;
    private final Function<String, PartnerChannel> channels;

    SingleLogout(LocalParty self, Function<String, PartnerChannel> channels, @Nullable RecentLogouts ended) {
        this.ended = ended;
        this.self = self;
        this.url = Checks.required(self.logoutUrl(), "logoutUrl");
        this.channels = channels;
    }

    /** Returns whether {@link #start} can ask for this session to be ended: it has a NameID, and its partner a logout endpoint. */
    public boolean reaches(SamlSession session) {
        return session.hasNameId()
                && !channels.apply(session.partner()).partner().logouts().isEmpty();
    }

    /**
     * Asks a partner to end a session. End your own first: the browser may never come back.
     *
     * @param relayState what the partner hands back with its answer; null for none
     * @throws PqTrustException {@link Reason#BINDING_UNUSABLE} if the partner has no endpoint that can take the request
     */
    public BrowserMessage start(SamlSession session, @Nullable String relayState) {
        if (!session.hasNameId()) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "The session has no NameID, which a logout request needs; ask reaches() first, and end it locally.");
        }
        PartnerChannel channel = channels.apply(session.partner());
        String id = SamlValues.newId();
        Encryptor encryptor = channel.logoutEncryptor();
        Header header = self.header(id, null);
        LogoutData data = new LogoutData(
                header,
                session.name(),
                session.sessionIndex().stream().toList(),
                header.issueInstant().plus(TIMEOUT));
        // Record the logout only with a session index. Without one, the user's next login would be refused if the
        // partner's clock is behind ours.
        if (ended != null && session.sessionIndex().isPresent()) {
            ended.add(session.partner(), data);
        }
        EncodedMessage message =
                channel.send(channel.partner().logouts(), PostBinding.REQUEST, relayState, destination -> {
                    Element request = MessageWriter.logoutRequest(new LogoutData(
                            header.orAddressedTo(destination),
                            data.nameId(),
                            data.sessionIndexes(),
                            data.notOnOrAfter()));
                    if (encryptor != null) {
                        EncryptedElements.encryptNameId(request, encryptor);
                    }
                    return request;
                });
        self.records().put(PENDING, id, session.partner(), TIMEOUT);
        return new BrowserMessage(message);
    }

    /**
     * Checks a partner's answer to {@link #start}. A signed answer must reach the floor, and is accepted once. An
     * unsigned one, as some products send, proves nothing: it gives {@link LogoutResult#PARTIAL} at best.
     *
     * @throws PqTrustException if any check fails
     */
    public LogoutResult finish(Incoming incoming) {
        ReceivedMessage message = incoming.read(PostBinding.RESPONSE, "LogoutResponse", self.limits());
        String issuer = message.claimedIssuer();
        PartnerChannel channel = channels.apply(issuer);
        boolean signed = !message.isUnsigned();
        if (signed) {
            channel.authenticate(message, "logout response");
        }
        ResponseData response = MessageReader.response(message.root());
        self.checkDelivery(
                "logout response",
                signed ? response.header() : response.header().orAddressedTo(url),
                url);
        String id = Objects.requireNonNullElse(response.inResponseTo(), "");
        if (!self.records().get(PENDING, id).equals(Optional.of(issuer))) {
            throw new PqTrustException(
                    Reason.IN_RESPONSE_TO_MISMATCH,
                    "The logout response answers " + quote(id)
                            + ", which is not a pending request to its sender; log out again.");
        }
        LogoutResult result = LogoutResult.of(response.status());
        if (!signed) {
            // Anyone who saw the request could have written this, so it proves no logout, and leaves room for the real
            // answer.
            return result == LogoutResult.COMPLETE ? LogoutResult.PARTIAL : result;
        }
        self.records().useOnce(PENDING, issuer, id, TIMEOUT);
        return result;
    }

    /**
     * Checks a partner's logout request. Each is accepted once. End the sessions that it covers, then {@link #answer} it.
     *
     * @throws PqTrustException if any check fails; show the browser only {@link PqTrustException#publicMessage()}
     */
    @CheckReturnValue
    public VerifiedLogout verify(Incoming incoming) {
        String relayState = incoming.relayState().orElse(null);
        ReceivedMessage message = incoming.read(PostBinding.REQUEST, "LogoutRequest", self.limits());
        String issuer = message.claimedIssuer();
        PartnerChannel channel = channels.apply(issuer);
        Protection signature = channel.authenticate(message, "logout request").protection();
        new EncryptedElements(self.decryptor(), channel.partner().policy(), self.limits())
                .openLogoutRequest(message.root());
        LogoutData request = MessageReader.logoutRequest(message.root());
        self.checkDelivery("logout request", request.header(), url);
        self.timing().checkNotEnded("logout request", request.notOnOrAfter());
        Checks.limit(request.sessionIndexes().size(), MOST_SESSION_INDEXES, "session indexes");
        self.useOnce("logout-request", issuer, request.header());
        if (ended != null) {
            ended.add(issuer, request);
        }
        return new VerifiedLogout(issuer, request, signature, relayState);
    }

    /** Answers a partner's logout request with the outcome on our side. */
    public BrowserMessage answer(VerifiedLogout request, LogoutResult result) {
        return answer(request.issuer(), request.id(), request.relayState(), result);
    }

    /** Keeps a request for 15 minutes while the browser visits other partners, and returns a ticket for {@link #answerDeferred}. */
    public String defer(VerifiedLogout request) {
        return self.records()
                .keep(
                        DEFERRED,
                        TextFields.join(request.issuer(), request.id(), request.relayState()),
                        TIMEOUT,
                        UnaryOperator.identity());
    }

    /**
     * Answers a request that any node with the same store has deferred.
     *
     * @throws PqTrustException {@link Reason#LOGIN_UNKNOWN} if there is none, or its time is up
     */
    public BrowserMessage answerDeferred(String ticket, LogoutResult result) {
        List<Optional<String>> fields = self.records()
                .retrieve(DEFERRED, ticket, UnaryOperator.identity())
                .map(TextFields::split)
                .orElseThrow(() -> new PqTrustException(
                        Reason.LOGIN_UNKNOWN,
                        "No deferred logout has this ticket; it timed out, so tell the user to close the browser."));
        return answer(
                fields.get(0).orElseThrow(),
                fields.get(1).orElseThrow(),
                fields.get(2).orElse(null),
                result);
    }

    private BrowserMessage answer(String partner, String requestId, @Nullable String relayState, LogoutResult result) {
        PartnerChannel channel = channels.apply(partner);
        return new BrowserMessage(channel.send(
                channel.partner().logouts().stream().map(Endpoint::forResponses).toList(),
                PostBinding.RESPONSE,
                relayState,
                destination -> MessageWriter.logoutResponse(new ResponseData(
                        self.header(SamlValues.newId(), destination), requestId, result.status(), null))));
    }
}
