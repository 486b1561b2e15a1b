package org.pqtrust.cli;

import java.util.List;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.Protection;

/** The demo's choices of keys. The keys alone decide how a login is protected. */
enum DemoMode {
    PURE,
    CLASSICAL;

    List<Algorithm> signing() {
        return switch (this) {
            case PURE -> List.of(Algorithm.ML_DSA_65);
            case CLASSICAL -> List.of(Algorithm.RSA_3072);
        };
    }

    List<Algorithm> encryption() {
        return switch (this) {
            case PURE -> List.of(Algorithm.ML_KEM_768);
            case CLASSICAL -> List.of(Algorithm.RSA_3072);
        };
    }

    Policy policy() {
        return switch (this) {
            case PURE -> Policy.defaults().requireEncryption(Protection.POST_QUANTUM);
            case CLASSICAL -> Policy.defaults().allowClassical().requireEncryption(Protection.CLASSICAL);
        };
    }
}
