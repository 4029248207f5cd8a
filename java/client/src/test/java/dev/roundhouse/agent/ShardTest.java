package dev.roundhouse.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ShardTest implements Host, Login.Client {
    private static final UUID ANA = new UUID(0, 1);
    private static final String PLAYER = "/v1/players/" + ANA;
    private static final String RESULT = "POST /v1/matches/m/result";
    private static final Match MATCH = new Match("m", 7, "tag", "", "", false, List.of());

    private final Map<String, BlockingQueue<String>> bodies = new ConcurrentHashMap<>();
    private final Map<String, BlockingQueue<String>> answers = new ConcurrentHashMap<>();
    private final BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    private final ExecutorService gameThread = Executors.newSingleThreadExecutor();
    private final ExecutorService handlers = Executors.newCachedThreadPool();
    private volatile String server = "{'agent': 'first', 'state': 'ready'}";
    private HttpServer fakeAgent;
    private Shard shard;

    @BeforeEach
    void startBoth() throws IOException {
        fakeAgent = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        fakeAgent.setExecutor(handlers);
        fakeAgent.createContext("/", this::serve);
        fakeAgent.start();
        shard = new Shard(new Agent("127.0.0.1:" + fakeAgent.getAddress().getPort(), "token\n"), gameThread, 2, List.of(775),
            new Game("tag", "Tag").players(2, 8).mode("pairs", "Pairs", mode -> mode.teamSize(2)));
        shard.start(this);
    }

    @AfterEach
    void stopBoth() {
        shard.close();
        fakeAgent.stop(0);
        handlers.shutdownNow();
        gameThread.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String call = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
        assertEquals("Bearer token", exchange.getRequestHeaders().getFirst("Authorization"));
        try (exchange) {
            String answer = call.startsWith("GET") ? queue(answers, call).take() : queue(answers, call).poll();
            queue(bodies, call).add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            byte[] text = (answer == null ? server : answer).replace('\'', '"').getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(answer != null && answer.contains("error") ? 400 : 200, text.length);
            exchange.getResponseBody().write(text);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static BlockingQueue<String> queue(Map<String, BlockingQueue<String>> all, String call) {
        return all.computeIfAbsent(call, c -> new LinkedBlockingQueue<>());
    }

    private void answer(String call, String... inTurn) {
        queue(answers, call).addAll(List.of(inTurn));
    }

    private Json body(String call) throws InterruptedException {
        return Json.read(queue(bodies, call).take());
    }

    private Login admitAna() {
        answer("PUT " + PLAYER, "{'admitted': true, 'match': 'm'}");
        return shard.login(ANA, InetAddress.getLoopbackAddress());
    }

    @Test
    void aMatchIsOpenedOnceAndClosedWhenItsPlayersHaveGone() throws InterruptedException {
        assertEquals(2, body("PUT /v1/server").objects("games").get(0).objects("modes").get(0).number("teamSize"));
        String seated = "{'items': [{'id': 'm', 'seats': [{'uuid': '" + ANA + "', 'name': 'ana'}]}]}";
        Login ana = admitAna();
        answer("GET /v1/matches", seated, seated, "{'items': [{'id': 'm'}]}", "{'items': [{'id': 'next'}]}");
        assertEquals(List.of("open m", "left ana", "open next"), List.of(seen.take(), seen.take(), seen.take()));
        ana.quit();
        assertEquals("close m", seen.take());
        queue(bodies, "DELETE " + PLAYER).take();
    }

    @Test
    void aResultIsSentUntilItIsStored() throws Exception {
        answer(RESULT, "{'error': {'code': 'unavailable'}}", "{'stored': false}", "{'stored': true}");
        Result result = Result.won("last in");
        result.player(ANA).placement(1).stat("tags", 3);
        shard.finish(MATCH, result).get();
        assertEquals(3, queue(bodies, RESULT).size());
        assertEquals(3, body(RESULT).objects("players").get(0).object("stats").number("tags"));
    }

    @Test
    void aRefusedResultNamesItsFieldAndStillEndsTheMatch() throws InterruptedException {
        answer(RESULT, "{'error': {'code': 'bad_request', 'field': 'players[0].kills'}}", "{'stored': true}");
        Throwable failure = assertThrows(ExecutionException.class, shard.finish(MATCH, Result.draw("tie"))::get).getCause();
        assertEquals("players[0].kills", ((AgentException) failure).field());
        assertEquals(List.of("draw", "aborted"), List.of(body(RESULT).string("outcome"), body(RESULT).string("outcome")));
    }

    @Test
    void eventsWaitForTheirOwnConnection() throws InterruptedException {
        Login ana = admitAna();
        String to = "'player': '" + ANA + "', 'connection': '";
        answer("GET /v1/events", "{'items': [{'type': 'disconnect', " + to + "older'}, {'type': 'novel', " + to + ana.connection + "'},"
            + "{'type': 'message', 'text': {'plain': 'hi'}, " + to + ana.connection + "'}]}", "{}");
        queue(bodies, "GET /v1/events").take();
        queue(bodies, "GET /v1/events").take();
        ana.joined(this);
        assertEquals("hi", seen.take());
    }

    @Test
    void playersAreConfirmedAgainWithAnAgentThatHasRestarted() throws InterruptedException {
        body("PUT /v1/server");
        body("PUT /v1/server");
        admitAna().joined(this);
        answer("PUT " + PLAYER, "{'admitted': false, 'refusal': {'plain': 'no seat'}}");
        server = "{'agent': 'second', 'state': 'ready'}";
        assertEquals(body("PUT " + PLAYER), body("PUT " + PLAYER));
        assertEquals("disconnect no seat", seen.take());
        assertFalse(shard.login(new UUID(0, 2), null).admitted());
    }

    @Test
    void aGameThatHangsSendsNoSignOfLife() throws InterruptedException {
        var hang = new CompletableFuture<Void>();
        gameThread.execute(hang::join);
        queue(bodies, "PUT /v1/server").poll(1, TimeUnit.SECONDS); // One may have been on its way.
        assertNull(queue(bodies, "PUT /v1/server").poll(1500, TimeUnit.MILLISECONDS));
        shard.drain();
        server = "{'agent': 'first', 'state': 'drained'}";
        hang.complete(null);
        assertTrue(body("PUT /v1/server").is("draining"));
        assertEquals("drained", seen.take());
    }

    @Override public void open(Match match) { seen.add("open " + match.id()); }

    @Override public void close(Match match) { seen.add("close " + match.id()); }

    @Override public void left(Match match, Match.Seat seat) { seen.add("left " + seat.name()); }

    @Override public void drained() { seen.add("drained"); }

    @Override public void message(Text text) { seen.add(text.plain()); }

    @Override public void pluginMessage(String channel, byte[] data) { seen.add(channel); }

    @Override public void disconnect(Text reason) { seen.add("disconnect " + reason.plain()); }
}
