package org.pqtrust.saml;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.net.http.HttpClient;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.saml.internal.artifact.ArtifactResolution;
import org.pqtrust.saml.internal.binding.PostBinding;
import org.pqtrust.saml.internal.binding.ReceivedMessage;
import org.pqtrust.saml.internal.login.AuthnRequirementRules;
import org.pqtrust.saml.internal.login.PendingLogin;
import org.pqtrust.saml.internal.logout.RecentLogouts;
import org.pqtrust.saml.internal.message.AssertionData;
import org.pqtrust.saml.internal.message.AuthnRequirements;
import org.pqtrust.saml.internal.partner.LocalParty;
import org.pqtrust.saml.internal.partner.Partner;
import org.pqtrust.saml.internal.partner.Partners;
import org.pqtrust.xmldsig.internal.shared.VerifiedSignature;

/**
 * Decides whether a response logs a user in at a {@link ServiceProvider}. {@link ResponseChecker} checks the message itself. This class
 * adds what needs state: that the response answers a pending login, that it is used once, and that no logout has overtaken it.
 *
 * @param artifactClient null if the service provider takes no artifacts
 */
record LoginAcceptance(
        LocalParty self,
        String consumerUrl,
        @Nullable HttpClient artifactClient,
        Partners<TrustedIdp> partners,
        Duration loginTimeout) {
    private static final String PENDING = "login";
    private static final String ASSERTION = "assertion";

    /**
     * Returns the ID of the request for a state. It is a hash, so that whoever sees the request or its response cannot
     * work out the state.
     */
    static String requestId(String state) {
        return "_" + Digest.SHA256.hex(state).substring(0, 40);
    }

    /** Remembers a login, and returns its state. */
    String expect(PendingLogin pending) {
        return self.records().keep(PENDING, pending.encode(), loginTimeout, LoginAcceptance::requestId);
    }

    VerifiedLogin finish(Incoming incoming, @Nullable String state, LoginEvents.Step step) {
        String ticket = Objects.requireNonNullElse(state, "");
        String requestId = requestId(ticket);
        PendingLogin pending = self.records()
                .retrieve(PENDING, ticket, LoginAcceptance::requestId)
                .flatMap(PendingLogin::decode)
                .orElseThrow(
                        () -> new PqTrustException(
                                Reason.LOGIN_UNKNOWN,
                                "No pending login has this state; it timed out, or the browser did not send its cookie, so start again."));
        Partners.Link<TrustedIdp> idp = step.with(partners.get(pending.idp()));
        String artifact = incoming.artifact();
        ArtifactResolution.Resolved response = artifact != null && artifactClient != null
                ? new ArtifactResolution(self)
                        .resolve(artifact, idp.channel(), idp.settings().artifactUrls(), artifactClient)
                : new ArtifactResolution.Resolved(posted(incoming), null);
        Partner partner = idp.settings().partner();
        CheckedResponse checked = check(response.response(), response.signature(), idp, requestId);
        checkDemands(pending.demands(), pending.started(), checked.assertion);
        // Consume the pending login before recording the assertion ID, so that more responses to one request cannot
        // grow the store.
        self.records().useOnce(PENDING, partner.entityId(), requestId, loginTimeout);
        checked.bearers()
                .forEach(assertion -> self.records()
                        .useOnce(
                                ASSERTION,
                                partner.entityId(),
                                assertion.id(),
                                replayRecordLifetime(checked, assertion)));
        return new VerifiedLogin(checked, partner);
    }

    VerifiedLogin finishUnsolicited(Map<String, String> formFields, LoginOptions options, LoginEvents.Step step) {
        ReceivedMessage message = posted(Incoming.form(formFields));
        Partners.Link<TrustedIdp> link = step.with(partners.get(message.claimedResponder()));
        TrustedIdp idp = link.settings();
        if (!idp.allowsUnsolicited()) {
            throw new PqTrustException(
                    Reason.UNSOLICITED_NOT_ALLOWED,
                    quote(idp.entityId())
                            + " may not start logins; start the login here, or call allowUnsolicited() for it.");
        }
        CheckedResponse checked = check(message, null, link, null);
        checkDemands(options.demands(), checked.assertion.issueInstant(), checked.assertion);
        // The login timeout also bounds an unsolicited assertion, so that its sender does not decide how long the
        // replay record must last.
        checked.bearers()
                .forEach(assertion -> self.timing()
                        .checkNotEnded(
                                "unsolicited assertion",
                                assertion.issueInstant().plus(loginTimeout)));
        checked.bearers()
                .forEach(assertion -> self.records()
                        .useOnce(
                                ASSERTION,
                                idp.entityId(),
                                assertion.id(),
                                self.timing().remaining(assertion.issueInstant().plus(loginTimeout))));
        return new VerifiedLogin(checked, idp.partner());
    }

    void checkNotLoggedOut(AssertionData assertion) {
        if (self.logoutUrl() != null) {
            recentLogouts().check(assertion);
        }
    }

    /** Parses a posted response. SAML profiles 4.1.2: a response never comes by Redirect. */
    private ReceivedMessage posted(Incoming incoming) {
        if (incoming.isQuery() || incoming.artifact() != null) {
            throw new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED,
                    "The response must come by HTTP-POST; an artifact needs acceptArtifacts() and a login that was started here.");
        }
        return incoming.read(PostBinding.RESPONSE, "Response", self.limits());
    }

    private CheckedResponse check(
            ReceivedMessage message,
            @Nullable VerifiedSignature artifactSignature,
            Partners.Link<TrustedIdp> idp,
            @Nullable String requestId) {
        ResponseChecker.Sender sender = idp.settings().asSender(idp.channel().verifier());
        CheckedResponse response = new ResponseChecker(
                        any -> sender, self.entityId(), consumerUrl, self.decryptor(), self.timing(), self.limits())
                .check(message, artifactSignature, requestId);
        checkNotLoggedOut(response.assertion);
        return response;
    }

    /**
     * Returns how long to remember a solicited assertion's ID. Once the login timeout has passed since the assertion was issued,
     * neither {@code finishLogin} nor {@code finishUnsolicitedLogin} takes it, however long its sender made it valid.
     */
    private Duration replayRecordLifetime(CheckedResponse response, AssertionData assertion) {
        Instant end = Collections.min(
                List.of(response.acceptableUntil, assertion.issueInstant().plus(loginTimeout)));
        return Collections.max(List.of(self.timing().remaining(end), loginTimeout));
    }

    private void checkDemands(AuthnRequirements demands, Instant asked, AssertionData assertion) {
        AuthnRequirementRules.check(
                demands,
                asked.minus(self.timing().skew()),
                assertion.authentication().authnInstant(),
                assertion.nameId(),
                assertion.authentication().contextClass());
    }

    RecentLogouts recentLogouts() {
        return new RecentLogouts(
                self.records(), loginTimeout.plus(self.timing().skew().multipliedBy(2)));
    }
}
