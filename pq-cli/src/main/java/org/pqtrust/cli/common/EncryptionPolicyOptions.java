package org.pqtrust.cli.common;

import org.pqtrust.core.Policy;
import picocli.CommandLine.Option;

/** The flags of every command that may also encrypt or decrypt. */
public final class EncryptionPolicyOptions extends PolicyOptions {
    @Option(names = "--allow-cbc", description = "Of those, accept AES-CBC.")
    boolean allowCbc;

    public Policy forEncryption() {
        return required == null ? relaxed() : relaxed().requireEncryption(required);
    }

    @Override
    public Policy relaxed() {
        return allowCbc ? super.relaxed().allowCbc() : super.relaxed();
    }
}
