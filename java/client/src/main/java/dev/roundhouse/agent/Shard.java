package dev.roundhouse.agent;

import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A game server's side of the agent's contract. It waits for an agent that is away, and goes on
 * where it was when the agent returns. Any thread may call it, and only {@link #login} and {@link #close} wait.
 */
public final class Shard implements AutoCloseable {
    static final System.Logger LOG = System.getLogger(Shard.class.getName());
    private static final long BEAT_MILLIS = 1000;

    final Agent agent;
    final Calls playerCalls = new Calls("players");
    private final Calls matchCalls = new Calls("matches");
    private final Executor gameThread;
    private final Map<String, Object> description = new ConcurrentHashMap<>();
    private final Map<String, Login> logins = new ConcurrentHashMap<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private volatile Host host;
    private volatile boolean closed;
    // Only the game's thread uses these.
    private final Map<String, Match> matches = new HashMap<>();
    private Set<String> listed = Set.of();
    // Only the heartbeat's thread uses these.
    private String agentRun = "";
    private boolean drained;

    /**
     * Describes a server.
     *
     * @param gameThread runs a task on the game's thread. While it does not, the network takes the server to hang.
     * @param capacity the most matches at once
     * @param protocols the protocol numbers of the clients that the server takes
     */
    public Shard(Agent agent, Executor gameThread, int capacity, List<Integer> protocols, Game... games) {
        this.agent = agent;
        this.gameThread = gameThread;
        description.putAll(Map.of("capacity", capacity, "protocols", List.copyOf(protocols),
            "games", Arrays.stream(games).map(g -> g.fields).toList(),
            "instance", UUID.randomUUID().toString(), "confirmsLogins", true, "reportsStates", true));
    }

    /** Joins the network. Call it once, when the server takes connections. */
    public void start(Host matchHost) {
        host = matchHost;
        repeat("heartbeat", BEAT_MILLIS, this::beat);
    }

    /** Has a match's players sent. */
    public CompletableFuture<Void> ready(Match match) {
        return post(match, "ready", null);
    }

    /** Says how far a round has come. Say ACTIVE when play begins. */
    public CompletableFuture<Void> state(Match match, Match.State state) {
        return post(match, "state", Map.of("state", state.name().toLowerCase(Locale.ROOT)));
    }

    /** Lists all who are out of a round. The others do not read their chat, and they may leave without penalty. */
    public CompletableFuture<Void> out(Match match, Collection<UUID> players) {
        return post(match, "state", Map.of("out", List.copyOf(players)));
    }

    /** Ends a match. The future completes once the archive has the result, which is sent until then. */
    public CompletableFuture<Void> finish(Match match, Result result) {
        var stored = new CompletableFuture<Void>();
        report(match, result.snapshot(), stored);
        return stored;
    }

    /**
     * Confirms a login against a seat. It waits for the agent, so call it off the game's thread.
     *
     * @param address the player's, as the proxy forwarded it, or null
     * @throws AgentException if the agent cannot say: refuse the player, and their lobby tries again
     */
    public Login login(UUID uuid, InetAddress address) {
        var login = new Login(this, uuid, address);
        logins.put(login.connection, login); // Events for it may come before the answer.
        try {
            login.confirm();
        } finally {
            if (!login.admitted()) login.quit();
        }
        return login;
    }

    /** Takes no new matches. {@link Host#drained} follows the last. */
    public void drain() {
        description.put("draining", true);
    }

    /** Leaves the network now. The players of unfinished matches queue again. */
    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
        matchCalls.close();
        try {
            agent.call("DELETE", "server", null, 2);
        } catch (AgentException e) {
            LOG.log(Level.DEBUG, "the agent was not told of the stop", e);
        }
        playerCalls.close();
    }

    private CompletableFuture<Void> post(Match match, String call, Object body) {
        return matchCalls.insist(() -> agent.call("POST", "matches/" + match.id() + "/" + call, body, 10));
    }

    private void report(Match match, Object result, CompletableFuture<Void> stored) {
        matchCalls.insist(() -> {
            if (agent.call("POST", "matches/" + match.id() + "/result", result, 10).is("stored")) {
                stored.complete(null);
            } else {
                CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(() -> report(match, result, stored));
            }
        }).whenComplete((done, failure) -> {
            if (failure == null) return;
            stored.completeExceptionally(failure);
            if (failure.getCause() instanceof AgentException e && e.code().equals("bad_request")) { // Its players must not be left waiting.
                post(match, "result", Result.aborted("its result was refused, for " + e.field()).snapshot());
            }
        });
    }

    private void beat() {
        var ticked = new Semaphore(0);
        onGameThread(ticked::release);
        try {
            ticked.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        Json answer = agent.call("PUT", "server", description, 4);
        if (agentRun.isEmpty()) { // Only now are the matches of this server's last run gone from the list.
            follow("matches", this::compare);
            follow("events", events -> events.forEach(event -> guarded(() -> dispatch(event))));
        } else if (!agentRun.equals(answer.string("agent"))) {
            logins.values().forEach(Login::confirmAgain);
        }
        agentRun = answer.string("agent");
        boolean was = drained;
        drained = answer.string("state").equals("drained");
        if (drained && !was) onGameThread(host::drained);
    }

    private void follow(String path, Consumer<List<Json>> read) {
        var cursor = new String[] {""};
        repeat(path, 0, () -> {
            Json page = agent.call("GET", path + "?wait=20&after=" + cursor[0], null, 25);
            cursor[0] = page.string("cursor");
            onGameThread(() -> read.accept(page.objects("items")));
        });
    }

    private void repeat(String name, long millis, Runnable step) {
        Thread thread = Calls.daemon(name, () -> {
            String failure = "";
            do {
                try {
                    step.run();
                    failure = "";
                } catch (AgentException e) {
                    if (!closed && !failure.equals(e.code())) LOG.log(Level.WARNING, name + ": " + e.getMessage() + "; trying again");
                    failure = e.code();
                }
            } while (!closed && Calls.pause(failure.isEmpty() ? millis : Calls.RETRY_MILLIS));
        });
        threads.add(thread);
        thread.start();
    }

    private void compare(List<Json> items) {
        listed = new HashSet<>();
        for (Json item : items) {
            Match now = Match.of(item);
            Match before = matches.put(now.id(), now);
            listed.add(now.id());
            if (before == null && !guarded(() -> host.open(now))) {
                finish(now, Result.aborted("its server could not set it up"));
            } else if (before != null) {
                before.seats().stream().filter(s -> !now.seats().contains(s)).forEach(s -> guarded(() -> host.left(now, s)));
            }
        }
        closeEmptied();
    }

    private void closeEmptied() {
        for (Match match : List.copyOf(matches.values())) {
            if (!listed.contains(match.id()) && logins.values().stream().noneMatch(l -> l.match().equals(match.id()))) {
                matches.remove(match.id());
                guarded(() -> host.close(match));
            }
        }
    }

    private void dispatch(Json event) {
        if (event.string("type").equals("start") && matches.containsKey(event.string("match"))) {
            host.start(matches.get(event.string("match")));
        }
        String connection = event.string("connection");
        for (Login login : logins.values()) {
            if (connection.isEmpty() ? login.uuid.toString().equals(event.string("player")) : login.connection.equals(connection)) {
                login.deliver(event);
            }
        }
    }

    boolean has(Login login) {
        return logins.containsKey(login.connection);
    }

    boolean forget(Login login) {
        boolean had = logins.remove(login.connection) != null;
        onGameThread(this::closeEmptied);
        return had;
    }

    void onGameThread(Runnable task) {
        if (!closed) gameThread.execute(() -> guarded(task));
    }

    private static boolean guarded(Runnable task) {
        try {
            task.run();
            return true;
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "the game threw", e);
            return false;
        }
    }
}
