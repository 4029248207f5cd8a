package dev.roundhouse.agent;

/** What a server does with its matches. Each method is called on the game's thread. */
public interface Host {
    /** Sets a match up. Call {@link Shard#ready} then, or later. If this throws, the match is aborted. */
    void open(Match match);

    /** Clears a match away. It is over, with or without your result, and its players have gone. */
    void close(Match match);

    /** Says that a player has given up their seat, or will not come. One who has only lost their connection may be back. */
    default void left(Match match, Match.Seat seat) { }

    /** Says that an admin wants play to begin now. */
    default void start(Match match) { }

    /** Says that the shard was drained, and has nothing left to do. */
    default void drained() { }
}
