package dev.roundhouse.agent;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Where the agent listens. */
public final class Agent {
    private final HttpClient http = HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY).connectTimeout(Duration.ofSeconds(2)).build();
    private final URI address;
    private final String token;

    /** Takes the agent's {@code --http}, with or without {@code http://}, and its token or null. */
    public Agent(String address, String token) {
        this.address = URI.create(address.contains("://") ? address : "http://" + address);
        this.token = token == null ? "" : token.strip();
    }

    /** Reads ROUNDHOUSE_AGENT, which is 127.0.0.1:8090 by default, and ROUNDHOUSE_AGENT_TOKEN. */
    public static Agent fromEnvironment() {
        return new Agent(System.getenv().getOrDefault("ROUNDHOUSE_AGENT", "127.0.0.1:8090"), System.getenv("ROUNDHOUSE_AGENT_TOKEN"));
    }

    Json call(String method, String path, Object body, int seconds) {
        var request = HttpRequest.newBuilder(address.resolve("/v1/" + path)).timeout(Duration.ofSeconds(seconds))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : Json.write(body)));
        if (!token.isEmpty()) request.header("Authorization", "Bearer " + token);
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            Json answer = Json.read(response.body());
            if (response.statusCode() == 200) return answer;
            Json error = answer.object("error");
            throw new AgentException(error.string("code"), error.string("field"), error.string("message"), null);
        } catch (IOException | IllegalArgumentException | InterruptedException e) {
            if (e instanceof InterruptedException) Thread.currentThread().interrupt();
            throw new AgentException(AgentException.UNAVAILABLE, "", "no agent answered at " + address + ": " + e, e);
        }
    }
}
