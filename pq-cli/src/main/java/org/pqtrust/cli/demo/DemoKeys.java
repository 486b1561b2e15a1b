package org.pqtrust.cli.demo;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;

/** Fresh keys for the demo's two parties, and the parties built from them. */
record DemoKeys(
        DemoMode mode,
        List<PrivateCredential> idp,
        List<PrivateCredential> sp,
        List<PrivateCredential> spEncryption,
        List<PrivateCredential> idpEncryption) {
    static DemoKeys generate(DemoMode mode) {
        List<PrivateCredential> sp = selfSigned(mode, "CN=Demo SP");
        return new DemoKeys(
                mode, selfSigned(mode, "CN=Demo IdP"), sp, encryption(mode, "CN=Demo SP encryption", sp), List.of());
    }

    /** Adds the keys to which the NameID of a logout request is encrypted. */
    DemoKeys forLogout() {
        return new DemoKeys(mode, idp, sp, spEncryption, encryption(mode, "CN=Demo IdP encryption", idp));
    }

    IdentityProvider.Builder identityProvider(String idpUrl, String spUrl) {
        TrustedSp partner = TrustedSp.builder(spUrl)
                .logoutUrl(spUrl + "/logout", Binding.POST)
                .consumerUrl(spUrl + "/acs")
                .signingKeys(publicKeys(sp))
                .encryptionKeys(publicKeys(spEncryption))
                .policy(mode.policy())
                .build();
        return IdentityProvider.builder()
                .entityId(idpUrl)
                .logoutUrl(idpUrl + "/logout")
                .loginUrl(idpUrl + "/login")
                .signWith(idp.toArray(PrivateCredential[]::new))
                .decryptWith(idpEncryption.toArray(PrivateCredential[]::new))
                .trust(partner);
    }

    ServiceProvider.Builder serviceProvider(String idpUrl, String spUrl) {
        TrustedIdp partner = TrustedIdp.builder(idpUrl)
                .logoutUrl(idpUrl + "/logout", Binding.POST)
                .loginUrl(idpUrl + "/login")
                .signingKeys(publicKeys(idp))
                .encryptionKeys(publicKeys(idpEncryption))
                .policy(mode.policy())
                .build();
        return ServiceProvider.builder()
                .entityId(spUrl)
                .logoutUrl(spUrl + "/logout")
                .consumerUrl(spUrl + "/acs")
                .signWith(sp.toArray(PrivateCredential[]::new))
                .decryptWith(spEncryption.toArray(PrivateCredential[]::new))
                .trust(partner);
    }

    /** Returns the provider of each algorithm in use. */
    Map<String, String> providers() {
        Map<String, String> providers = new LinkedHashMap<>();
        byFileName()
                .values()
                .forEach(key -> providers.put(
                        key.algorithm().label(),
                        key.providerName().startsWith("BC") ? "Bouncy Castle" : key.providerName()));
        return providers;
    }

    Map<String, PrivateCredential> byFileName() {
        Map<String, PrivateCredential> named = new TreeMap<>();
        Map.of("idp", idp, "sp", sp, "sp-encryption", spEncryption)
                .forEach((role, keys) -> keys.forEach(key -> {
                    boolean classicalHalf = keys.size() > 1 && key.algorithm().protection() == Protection.CLASSICAL;
                    named.put(classicalHalf ? role + "-classical" : role, key);
                }));
        return named;
    }

    private static List<PrivateCredential> selfSigned(DemoMode mode, String subject) {
        return mode.signing().stream()
                .map(algorithm -> CredentialGenerator.of(algorithm, subject).selfSigned())
                .toList();
    }

    private static List<PrivateCredential> encryption(DemoMode mode, String subject, List<PrivateCredential> issuer) {
        return mode.encryption().stream()
                .map(algorithm -> CredentialGenerator.of(algorithm, subject).issuedBy(issuer.get(0)))
                .toList();
    }

    static PublicCredential[] publicKeys(List<PrivateCredential> keys) {
        return keys.stream().map(PrivateCredential::publicCredential).toArray(PublicCredential[]::new);
    }
}
