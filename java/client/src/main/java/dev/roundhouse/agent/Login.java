package dev.roundhouse.agent;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** One connection of a player. Any thread may call its methods, and none of them waits. */
public final class Login {
    /** The player's connection, as the network needs it. Each method is called on the game's thread. */
    public interface Client {
        void message(Text text);

        void pluginMessage(String channel, byte[] data);

        void disconnect(Text reason);
    }

    final UUID uuid;
    final String connection = UUID.randomUUID().toString();
    private final Shard shard;
    private final Map<String, Object> details = new ConcurrentHashMap<>();
    private volatile Json answer = new Json(Map.of());
    // Only the game's thread uses these.
    private final List<Json> waiting = new ArrayList<>();
    private Client client;

    Login(Shard shard, UUID uuid, InetAddress address) {
        this.shard = shard;
        this.uuid = uuid;
        details.put("connection", connection);
        if (address != null) details.put("address", address.getHostAddress());
    }

    /** Reports whether the player has a seat. If not, close the connection with {@link #refusal}. */
    public boolean admitted() {
        return answer.is("admitted");
    }

    public Text refusal() {
        return Text.of(answer.object("refusal"));
    }

    /** Returns the id of their match, or an empty string if they were refused. */
    public String match() {
        return answer.string("match");
    }

    /** Returns the seat of a player who was admitted. */
    public Match.Seat seat() {
        return Match.Seat.of(answer.object("seat"));
    }

    /** Returns the first words of the network's commands that they may use. */
    public List<String> commands() {
        return answer.list("commands").stream().map(String::valueOf).toList();
    }

    /** Says that they are in the world. What the network has had for them so far is given to the client first. */
    public void joined(Client joined) {
        shard.onGameThread(() -> {
            client = joined;
            waiting.forEach(this::deliver);
            waiting.clear();
        });
    }

    /** Passes on a line of chat, which comes back to each who may read it. It fails while the agent is away. */
    public CompletableFuture<Void> chat(String line) {
        return typed("/chat", line);
    }

    /** Passes on a command that the server does not know. It fails while the agent is away. */
    public CompletableFuture<Void> command(String line) {
        return typed("/command", line);
    }

    /** Gives the language that their client is set to. */
    public void locale(Locale locale) {
        if (!locale.toString().equals(details.put("locale", locale.toString()))) confirmAgain();
    }

    /** Says that the connection has closed, at any stage. */
    public void quit() {
        if (shard.forget(this)) {
            shard.playerCalls.insist(() -> shard.agent.call("DELETE", "players/" + uuid + "?connection=" + connection, null, 5));
        }
    }

    private CompletableFuture<Void> typed(String path, String line) {
        return shard.playerCalls.once(() -> shard.agent.call("POST", "players/" + uuid + path, Map.of("line", line), 10));
    }

    void confirm() {
        answer = shard.agent.call("PUT", "players/" + uuid, details, 8);
    }

    void confirmAgain() {
        shard.playerCalls.insist(() -> {
            if (!admitted() || !shard.has(this)) return;
            Json again = shard.agent.call("PUT", "players/" + uuid, details, 8);
            if (!again.is("admitted")) {
                shard.onGameThread(() -> deliver(new Json(Map.of("type", "disconnect", "text", again.object("refusal").fields()))));
            }
        });
    }

    void deliver(Json event) {
        if (client == null) {
            waiting.add(event);
            return;
        }
        switch (event.string("type")) {
            case "message" -> client.message(Text.of(event.object("text")));
            case "plugin-message" -> client.pluginMessage(event.string("channel"), Base64.getDecoder().decode(event.string("data")));
            case "disconnect" -> client.disconnect(Text.of(event.object("text")));
            default -> { } // from a newer agent
        }
    }
}
