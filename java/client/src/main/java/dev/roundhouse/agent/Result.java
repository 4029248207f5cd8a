package dev.roundhouse.agent;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** How a round ended. A player of whom nothing is said shares their team's result, or comes last. */
public final class Result {
    private final String outcome;
    private final String reason;
    private final Map<UUID, Line> lines = new LinkedHashMap<>();

    private Result(String outcome, String reason) {
        this.outcome = outcome;
        this.reason = reason;
    }

    /** Starts the result of a round that has winners. */
    public static Result won(String reason) {
        return new Result("won", reason);
    }

    /** Starts that of one which nobody won. */
    public static Result draw(String reason) {
        return new Result("draw", reason);
    }

    /** Starts that of one which does not count. If it never became active, its players queue again. */
    public static Result aborted(String reason) {
        return new Result("aborted", reason);
    }

    /** Returns a player's line, to fill in. */
    public Line player(UUID uuid) {
        return lines.computeIfAbsent(uuid, id -> new Line().set("uuid", id));
    }

    Object snapshot() {
        return Map.of("outcome", outcome, "reason", reason, "players", lines.values().stream().map(Line::snapshot).toList());
    }

    /** One player's part. Each method sets a figure, and returns the line. */
    public static final class Line {
        private final Map<String, Object> fields = new LinkedHashMap<>();
        private final Map<String, Integer> stats = new LinkedHashMap<>();

        private Line() { }

        /** If this is said of nobody, those placed first won. */
        public Line won(boolean won) {
            return set("won", won);
        }

        /** Counts from 1. Ratings follow it. */
        public Line placement(int placement) {
            return set("placement", placement);
        }

        public Line kills(int kills) {
            return set("kills", kills);
        }

        public Line deaths(int deaths) {
            return set("deaths", deaths);
        }

        public Line score(int score) {
            return set("score", score);
        }

        /** Sets one of the game's own figures: see {@link Game#stat}. */
        public Line stat(String name, int value) {
            stats.put(name, value);
            return this;
        }

        private Line set(String name, Object value) {
            fields.put(name, value);
            return this;
        }

        private Object snapshot() {
            var copy = new LinkedHashMap<>(fields);
            copy.put("stats", new LinkedHashMap<>(stats));
            return copy;
        }
    }
}
