package org.pqtrust.pki.internal.tls;

import java.util.Optional;
import java.util.function.IntSupplier;
import javax.net.ssl.SSLSession;
import org.bouncycastle.tls.NamedGroup;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.pki.VerifiedChain;

/** What a handshake found, kept among its session's values. */
public final class SessionFacts {
    private static final String PEER = "org.pqtrust.peer";
    private static final String GROUP = "org.pqtrust.group";

    private SessionFacts() {}

    static void notePeer(SSLSession handshake, VerifiedChain peer) {
        handshake.putValue(PEER, peer);
    }

    /** A server chooses its key before the group, so the group is read when it is asked for. */
    static void noteGroup(SSLSession handshake) {
        HiddenFields.group(handshake).ifPresent(group -> handshake.putValue(GROUP, group));
    }

    public static VerifiedChain peer(SSLSession session) {
        if (session.getValue(PEER) instanceof VerifiedChain chain) {
            return chain;
        }
        throw new PqTrustException(
                Reason.CHAIN_UNTRUSTED,
                "This session has no validated peer; complete the handshake first, and build a server with requireClients.");
    }

    public static Optional<String> group(SSLSession session) {
        return session.getValue(GROUP) instanceof IntSupplier group
                ? Optional.of(NamedGroup.getName(group.getAsInt()))
                : Optional.empty();
    }
}
