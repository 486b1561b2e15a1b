package org.pqtrust.pki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.TestKeys;

/** Identities below one pair of authorities, and connections between them on loopback. */
record TlsParties(Authorities pki) {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final String HOST = LOOPBACK.getHostAddress();

    /** Bouncy Castle logs each refusal with its stack trace. */
    private static final Logger LOG = Logger.getLogger("org.bouncycastle.jsse");

    static {
        LOG.setLevel(Level.OFF);
    }

    /** How one end fared: it has a session or a failure. */
    record End(SSLSession session, Throwable failure) {
        SSLSession connected() {
            assertThat(failure).isNull();
            return session;
        }

        void refused(Reason reason) {
            assertThat(failure).isInstanceOf(SSLHandshakeException.class);
            assertThat(failure.getCause()).isInstanceOf(PqTrustException.class);
            assertRefused(reason, () -> {
                throw failure.getCause();
            });
        }
    }

    record Ends(End server, End client) {}

    static TlsParties in(Path folder, Algorithm root, Algorithm intermediate) {
        return new TlsParties(Authorities.in(folder, root, intermediate, Algorithm.ML_DSA_44));
    }

    PrivateCredential identity(Algorithm algorithm) {
        return identity(
                TestKeys.key(algorithm),
                CertificateProfile.leaf(KeyPurpose.TLS_SERVER, KeyPurpose.TLS_CLIENT)
                        .names(HOST));
    }

    PrivateCredential identity(PrivateCredential key, CertificateProfile profile) {
        return key.withCertificate(pki.intermediate().issue(key.publicCredential(), "CN=party.example.org", profile));
    }

    /** Returns a builder for either end of a mutual handshake. */
    Tls.Builder mutual() {
        return mutual(identity(Algorithm.ML_DSA_44), pki.validator().build());
    }

    static Tls.Builder mutual(PrivateCredential identity, ChainValidator peers) {
        return Tls.builder().identity(identity).trustServers(peers).requireClients(peers);
    }

    static SSLServerSocket listen(SSLContext context) throws IOException {
        SSLServerSocket listener =
                (SSLServerSocket) context.getServerSocketFactory().createServerSocket(0, 1, LOOPBACK);
        listener.setSoTimeout(60_000);
        return listener;
    }

    static Ends connect(SSLContext server, SSLContext client) throws Exception {
        return connect(server, client, socket -> {});
    }

    static Ends connect(SSLContext server, SSLContext client, Consumer<SSLSocket> change) throws Exception {
        try (SSLServerSocket listener = listen(server)) {
            FutureTask<End> served = new FutureTask<>(() -> exchange(listener.accept(), change));
            new Thread(served).start();
            End end = exchange(client.getSocketFactory().createSocket(LOOPBACK, listener.getLocalPort()), change);
            return new Ends(served.get(), end);
        }
    }

    /** The server sends one byte and the client reads it, which it can only if both have accepted the other. */
    static End exchange(Socket connection, Consumer<SSLSocket> change) {
        try (SSLSocket socket = (SSLSocket) connection) {
            socket.setSoTimeout(60_000);
            change.accept(socket);
            if (socket.getUseClientMode()) {
                assertThat(socket.getInputStream().read()).isEqualTo('!');
            } else {
                socket.getOutputStream().write('!');
            }
            return new End(socket.getSession(), null);
        } catch (IOException e) {
            return new End(null, e);
        }
    }
}
