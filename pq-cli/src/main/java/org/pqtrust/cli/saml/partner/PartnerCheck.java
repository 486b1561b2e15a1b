package org.pqtrust.cli.saml.partner;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.FlagHints;
import org.pqtrust.cli.saml.partner.PartnerFinding.Verdict;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.saml.internal.shared.PartnerDescription;

/**
 * Works out what becomes of one role of a partner. It holds no rule of its own: it sets the partner up as an application would, and finds
 * the setting for a refusal by trying which one makes the library accept.
 */
final class PartnerCheck {
    /** The settings that are tried for a refusal. None of them gets round a broken key, which only the partner should mend. */
    private static final List<Remedy> CANDIDATES =
            List.of(Remedy.CLASSICAL_UNTIL_UPGRADED, Remedy.WEAK_KEYS, Remedy.UNSIGNED_REQUESTS);

    private final Metadata metadata;
    private final String entityId;
    private final SamlRole role;
    private final PartnerDescription partner;
    private final Policy policy;
    private final Set<Remedy> needed = EnumSet.noneOf(Remedy.class);
    private final List<PartnerFinding> findings = new ArrayList<>();

    private PartnerCheck(Metadata metadata, String entityId, SamlRole role, PartnerDescription partner, Policy policy) {
        this.metadata = metadata;
        this.entityId = entityId;
        this.role = role;
        this.partner = partner;
        this.policy = policy;
    }

    /** Returns the findings, the refusals first. What is said to be used holds once each refusal's setting is made. */
    static List<PartnerFinding> of(
            Metadata metadata, String entityId, SamlRole role, PartnerDescription partner, Policy policy) {
        PartnerCheck check = new PartnerCheck(metadata, entityId, role, partner, policy);
        boolean possible = check.findSettings();
        if (possible) {
            check.keys();
            if (role == SamlRole.SERVICE_PROVIDER) {
                check.serviceProvider();
            } else {
                check.identityProvider();
            }
            check.endpoints();
        }
        check.omissions();
        return check.findings.stream()
                .sorted(Comparator.comparing(PartnerFinding::verdict))
                .toList();
    }

    /** Reports each refusal with the setting that lifts it, and returns whether all of them have one. */
    private boolean findSettings() {
        for (Optional<String> refusal = refusal(needed); refusal.isPresent(); refusal = refusal(needed)) {
            Optional<String> current = refusal;
            Optional<Remedy> remedy = CANDIDATES.stream()
                    .filter(candidate -> candidate != Remedy.UNSIGNED_REQUESTS || !partner.signsRequests())
                    .filter(candidate -> !needed.contains(candidate)
                            && !refusal(with(candidate)).equals(current))
                    .findFirst();
            // The library's advice names one way to accept a risk, and the remedy names the mildest.
            add(
                    Verdict.REFUSE,
                    current.get().replaceFirst("; [^;]*accept the risk with [^;]*$", "."),
                    remedy.orElse(null));
            if (remedy.isEmpty()) {
                return false;
            }
            needed.add(remedy.get());
        }
        return true;
    }

    /** Returns why the partner cannot be set up with these settings, or why its best signature would be refused. */
    private Optional<String> refusal(Set<Remedy> remedies) {
        try {
            Protection floor = role == SamlRole.SERVICE_PROVIDER
                    ? sp(remedies).signatureFloor()
                    : idp(remedies).signatureFloor();
            List<Algorithm> signing = partner.signingKeys().stream()
                    .map(PublicCredential::algorithm)
                    .toList();
            Policy remedied = Remedy.apply(remedies, policy);
            if (signing.stream().noneMatch(algorithm -> PolicyChecks.isStrongEnough(remedied, algorithm))) {
                signing.forEach(algorithm -> PolicyChecks.keyStrength(remedied, algorithm));
            }
            PolicyChecks.floor("signature", strongest(signing), floor);
            return Optional.empty();
        } catch (PqTrustException e) {
            return Optional.of(e.getMessage());
        }
    }

    /** Returns the best that a signer with these keys can do. Keys of two kinds can sign together, as a separate hybrid. */
    private static Protection strongest(List<Algorithm> keys) {
        List<Protection> kinds =
                keys.stream().map(Algorithm::protection).distinct().toList();
        return kinds.isEmpty() ? Protection.CLASSICAL : kinds.size() > 1 ? Protection.HYBRID : kinds.get(0);
    }

    private void keys() {
        for (PublicCredential key : partner.signingKeys()) {
            boolean weak = !PolicyChecks.isStrongEnough(Remedy.apply(needed, policy), key.algorithm());
            add(
                    weak ? Verdict.WARN : Verdict.USE,
                    "Signing key " + name(key) + (weak ? " is too weak, and what it signs is refused." : ""),
                    weak ? Remedy.WEAK_KEYS : null);
        }
    }

    private void identityProvider() {
        TrustedIdp idp = idp(needed);
        use("Signatures that are at least " + idp.signatureFloor());
        partner.encryptionKeys().forEach(key -> use("Encryption key " + name(key) + ", for logout requests"));
        Stream.concat(idp.info().scopes().stream(), idp.info().scopePatterns().stream())
                .forEach(scope -> use("Scope " + scope));
        partner.artifactUrls().forEach(url -> use("Artifact resolution at " + url + ", with acceptArtifacts()"));
        if (partner.services().stream().noneMatch(url -> url.binding() == Binding.POST)) {
            add(
                    Verdict.WARN,
                    "It takes login requests only by Redirect. A classical signature fits that, and a post-quantum one needs a long URL.",
                    Remedy.LONG_URLS);
        }
    }

    private void serviceProvider() {
        TrustedSp sp = sp(needed);
        use("Signatures that are at least " + sp.signatureFloor());
        use(partner.wantsSignedAssertions() ? "We sign the response and the assertion" : "We sign the response");
        List<Algorithm> chosen = new ArrayList<>(sp.encryptionAlgorithms());
        for (PublicCredential key : partner.encryptionKeys()) {
            boolean used = chosen.remove(key.algorithm());
            add(
                    used ? Verdict.USE : Verdict.LEAVE_OUT,
                    "Encryption key " + name(key) + (used ? "" : ", since another is preferred"),
                    null);
        }
        sp.contentCipher()
                .ifPresentOrElse(
                        cipher -> use("Assertions encrypted with " + cipher.substring(cipher.indexOf('#') + 1)),
                        () -> add(
                                Verdict.WARN,
                                "Assertions are not encrypted; have it publish an encryption key.",
                                null));
        List<String> withCbc = sp(with(Remedy.CBC)).warnings();
        sp.warnings().stream()
                .filter(warning -> !partner.omitted().contains(warning))
                .forEach(warning -> add(Verdict.WARN, warning, withCbc.contains(warning) ? null : Remedy.CBC));
        if (partner.services().stream().noneMatch(url -> url.binding() == Binding.POST)) {
            add(Verdict.REFUSE, "It takes responses only as artifacts.", Remedy.ARTIFACTS);
        }
        if (sp.signatureFloor() == Protection.CLASSICAL
                && !partner.signsRequests()
                && !needed.contains(Remedy.UNSIGNED_REQUESTS)) {
            add(
                    Verdict.WARN,
                    "It does not promise to sign its requests, and an unsigned one is refused.",
                    Remedy.UNSIGNED_REQUESTS);
        }
    }

    private void endpoints() {
        String service = role == SamlRole.SERVICE_PROVIDER ? "Responses" : "Login requests";
        partner.services().forEach(url -> use(service + " by " + url.binding() + " to " + url.location()));
        partner.logouts().forEach(url -> use("Logout by " + url.binding() + " to " + url.location()));
        if (partner.logouts().isEmpty()) {
            add(
                    Verdict.WARN,
                    "It has no logout endpoint for POST or Redirect, so single logout does not reach it.",
                    null);
        }
    }

    private void omissions() {
        partner.omitted().forEach(text -> add(Verdict.LEAVE_OUT, text, null));
        partner.ignoredEndpoints().forEach(kind -> add(Verdict.LEAVE_OUT, kind + ", which pqtrust does not use", null));
        partner.ignoredRoles()
                .forEach(name -> add(Verdict.LEAVE_OUT, name + ", which is no role of SAML 2.0 single sign-on", null));
    }

    private TrustedIdp idp(Set<Remedy> remedies) {
        return metadata.identityProvider(entityId)
                .policy(Remedy.apply(remedies, policy))
                .build();
    }

    private TrustedSp sp(Set<Remedy> remedies) {
        TrustedSp.Builder builder = metadata.serviceProvider(entityId).policy(Remedy.apply(remedies, policy));
        if (remedies.contains(Remedy.UNSIGNED_REQUESTS)) {
            builder.allowUnsignedRequests();
        }

        return builder.build();
    }

    private Set<Remedy> with(Remedy remedy) {
        Set<Remedy> more = EnumSet.of(remedy);
        more.addAll(needed);
        return more;
    }

    private static String name(PublicCredential key) {
        return key.algorithm().label() + " " + key.fingerprint();
    }

    private void use(String text) {
        add(Verdict.USE, text, null);
    }

    private void add(Verdict verdict, String text, @Nullable Remedy remedy) {
        findings.add(new PartnerFinding(verdict, FlagHints.addTo(text, Set.of()), remedy));
    }
}
