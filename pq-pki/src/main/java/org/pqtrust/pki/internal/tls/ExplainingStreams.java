package org.pqtrust.pki.internal.tls;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A socket's streams, whose first use may run the handshake and so be refused. */
final class ExplainingStreams {
    private ExplainingStreams() {}

    static InputStream of(InputStream inner) {
        return new FilterInputStream(inner) {
            @Override
            public int read() throws IOException {
                try {
                    return in.read();
                } catch (IOException e) {
                    throw Alerts.explain(e);
                }
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    return in.read(bytes, offset, length);
                } catch (IOException e) {
                    throw Alerts.explain(e);
                }
            }
        };
    }

    static OutputStream of(OutputStream inner) {
        return new FilterOutputStream(inner) {
            @Override
            public void write(int value) throws IOException {
                try {
                    out.write(value);
                } catch (IOException e) {
                    throw Alerts.explain(e);
                }
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                try {
                    out.write(bytes, offset, length);
                } catch (IOException e) {
                    throw Alerts.explain(e);
                }
            }
        };
    }
}
