package org.pqtrust.interop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Passes connections from one port on loopback to another, as a reverse proxy that keeps the Host header does. */
final class TcpRelay implements AutoCloseable {
    private final ServerSocket server;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    TcpRelay(int port, int target) throws IOException {
        server = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        threads.submit(() -> {
            while (true) {
                Socket client = server.accept();
                Socket behind = new Socket(InetAddress.getLoopbackAddress(), target);
                sockets.addAll(List.of(client, behind));
                threads.submit(() -> client.getInputStream().transferTo(behind.getOutputStream()));
                threads.submit(() -> behind.getInputStream().transferTo(client.getOutputStream()));
            }
        });
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdown();
    }
}
