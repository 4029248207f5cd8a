package dev.roundhouse.agent;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Describes a game, or one of its modes. Each method sets a field, and returns the game. */
public final class Game {
    final Map<String, Object> fields = new LinkedHashMap<>();
    private final List<Object> stats = new ArrayList<>();
    private final List<Object> modes = new ArrayList<>();

    /** Takes the word that follows /play, and what players read. */
    public Game(String name, String title) {
        set("name", name).set("title", title);
    }

    /** Sets how many a match has. A game needs this, unless each of its modes has it. */
    public Game players(int least, int most) {
        return set("minPlayers", least).set("maxPlayers", most);
    }

    /** Has players dealt into teams of at most this many. */
    public Game teamSize(int players) {
        return set("teamSize", players);
    }

    /** Sets whether rounds change ratings. */
    public Game rated(boolean rated) {
        return set("rated", rated);
    }

    /** Names the item that stands for it in the lobby's menu. */
    public Game icon(String item) {
        return set("icon", item);
    }

    /** Names the maps that players can vote for. */
    public Game maps(String... names) {
        return set("maps", List.of(names));
    }

    /** Gives other words for /play. A mode has none. */
    public Game aliases(String... names) {
        return set("aliases", List.of(names));
    }

    /** Adds a figure of the game's own, which gets a leaderboard. A mode has none. */
    public Game stat(String name, String title) {
        stats.add(Map.of("name", name, "title", title));
        return set("stats", stats);
    }

    /** Adds a mode, which is like the game in all that it does not change. The first is the default. */
    public Game mode(String name, String title, Consumer<Game> changes) {
        var mode = new Game(name, title);
        changes.accept(mode);
        modes.add(mode.fields);
        return set("modes", modes);
    }

    private Game set(String name, Object value) {
        fields.put(name, value);
        return this;
    }
}
