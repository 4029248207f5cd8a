package dev.roundhouse.agent;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** Makes calls in order, on a thread of its own, so that the game's never waits. */
final class Calls {
    static final long RETRY_MILLIS = 500;
    private final ExecutorService thread;

    Calls(String name) {
        thread = Executors.newSingleThreadExecutor(work -> daemon(name, work));
    }

    static Thread daemon(String name, Runnable work) {
        var thread = new Thread(work, "roundhouse-" + name);
        thread.setDaemon(true);
        return thread;
    }

    /** Sleeps, and reports false if the thread should end. */
    static boolean pause(long millis) {
        try {
            Thread.sleep(millis);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    CompletableFuture<Void> once(Runnable call) {
        try {
            return CompletableFuture.runAsync(call, thread);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(new AgentException(AgentException.UNAVAILABLE, "", "the shard is closed", e));
        }
    }

    /** Repeats a call until the agent answers it. A refusal is logged, unless the match is merely over. */
    CompletableFuture<Void> insist(Runnable call) {
        return once(() -> {
            while (true) {
                try {
                    call.run();
                    return;
                } catch (AgentException e) {
                    if (!e.temporary() && !e.code().equals("match_over")) {
                        Shard.LOG.log(Level.ERROR, "the agent refused a call: " + e.getMessage());
                    }
                    if (!e.temporary() || !pause(RETRY_MILLIS)) throw e;
                }
            }
        });
    }

    /** Gives the calls that wait a moment to be made. */
    void close() {
        thread.shutdown();
        try {
            thread.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.shutdownNow();
    }
}
