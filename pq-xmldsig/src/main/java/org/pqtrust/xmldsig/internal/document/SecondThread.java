package org.pqtrust.xmldsig.internal.document;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Runs one caller's tasks in order, beside that caller. Only a few tasks may wait, so the caller never gets far ahead. */
final class SecondThread implements Executor, AutoCloseable {
    private static final int MOST_WAITING = 2;

    private final Queue<ForkJoinTask<?>> unfinished = new ArrayDeque<>();

    /** Made for the first task, since most documents have none. */
    private @Nullable ExecutorService thread;

    @Override
    public void execute(Runnable task) {
        if (thread == null) {
            thread = Executors.newSingleThreadExecutor(work -> new Thread(work, "pqtrust-canonicaliser"));
        }
        awaitAllBut(MOST_WAITING);
        // Unlike a Future, this kind of task gives its caller an exception as it was thrown.
        ForkJoinTask<?> joinable = ForkJoinTask.adapt(task);
        unfinished.add(joinable);
        thread.execute(joinable::quietlyInvoke);
    }

    /** Waits for every task, and throws what the first that failed has thrown. */
    void await() {
        awaitAllBut(0);
    }

    private void awaitAllBut(int count) {
        while (unfinished.size() > count) {
            unfinished.remove().join();
        }
    }

    @Override
    public void close() {
        if (thread != null) {
            thread.shutdownNow();
        }
    }
}
