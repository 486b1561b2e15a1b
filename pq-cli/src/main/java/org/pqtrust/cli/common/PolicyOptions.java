package org.pqtrust.cli.common;

import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Policy;
import org.pqtrust.core.Protection;
import org.pqtrust.core.internal.shared.PolicyChecks;
import picocli.CommandLine.Option;

/** The flags of every command that signs or verifies. */
public class PolicyOptions {
    @Option(
            names = "--require",
            paramLabel = "LEVEL",
            description = "The least protection: classical, post-quantum or hybrid.")
    @Nullable
    public Protection required;

    @Option(names = "--allow-classical", description = "Accept classical-only signatures and encryption.")
    boolean allowClassical;

    @Option(names = "--allow-legacy", description = "Accept SHA-1, AES-CBC and weak keys.")
    boolean allowLegacy;

    @Option(names = "--allow-sha1", description = "Of those, accept SHA-1.")
    boolean allowSha1;

    @Option(names = "--allow-weak-keys", description = "Of those, accept keys like RSA below 2048 bits.")
    boolean allowWeakKeys;

    public Policy forSignatures() {
        return required == null ? relaxed() : relaxed().requireSignature(required);
    }

    /**
     * Checks a new signature's protection. The signer's keys decide the protection, so it is refused only below an
     * explicit {@code --require}.
     */
    public void checkSigner(Protection protection) {
        if (required != null) {
            PolicyChecks.floor("signature", protection, required);
        }
    }

    public Policy relaxed() {
        Policy policy = allowClassical ? Policy.defaults().allowClassical() : Policy.defaults();

        policy = allowSha1 ? policy.allowSha1() : policy;
        policy = allowWeakKeys ? policy.allowWeakKeys() : policy;
        return allowLegacy ? policy.allowLegacy() : policy;
    }
}
