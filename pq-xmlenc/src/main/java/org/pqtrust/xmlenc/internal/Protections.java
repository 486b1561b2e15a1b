package org.pqtrust.xmlenc.internal;

import java.util.List;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;

/** What layers of encryption add up to. */
final class Protections {
    private Protections() {}

    /** Classical and post-quantum layers together are hybrid; more of one kind are still that kind. */
    static Protection layered(Protection outer, Protection inner) {
        return outer == inner ? outer : Protection.HYBRID;
    }

    static Protection layered(List<PublicCredential> keys) {
        return keys.stream()
                .map(key -> key.algorithm().protection())
                .reduce(Protections::layered)
                .orElseThrow();
    }
}
