package org.pqtrust.testing;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * Gives out loopback ports for servers that must know their address before they start.
 *
 * <p>A port that the kernel chose can be chosen again as soon as it is closed, before its server binds it. These ports
 * lie below the kernel's range, and a lock on one byte of a common file keeps each from other test JVMs.
 */
public final class Ports {
    private static final int FIRST = 20_000;
    private static final int LAST = 29_999;
    private static final Path LOCKS =
            Path.of(System.getProperty("java.io.tmpdir"), "pqtrust-test-ports-" + System.getProperty("user.name"));

    /** Stays open, since closing it would release every port. */
    private static FileChannel locks;

    private static int next = FIRST;

    private Ports() {}

    /** Returns a port that nothing listens on, and that no other test gets while this JVM runs. */
    public static synchronized int reserve() {
        try {
            if (locks == null) {
                locks = FileChannel.open(LOCKS, CREATE, WRITE);
            }
            while (next <= LAST) {
                int port = next++;
                if (locks.tryLock(port, 1, false) != null && isFree(port)) {
                    return port;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        throw new IllegalStateException("Every port from " + FIRST + " to " + LAST + " is taken.");
    }

    private static boolean isFree(int port) throws IOException {
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            return true;
        } catch (BindException e) {
            return false;
        }
    }
}
