package dev.roundhouse.agent;

import java.util.List;
import java.util.UUID;

/** A match that was placed on this server. Its mode and its map are empty in a game that has none. */
public record Match(String id, long round, String game, String mode, String map, boolean isPrivate, List<Seat> seats) {
    /** A player's place in it. The team counts from 1, or is 0. The party is equal for those who queued together. */
    public record Seat(UUID uuid, String name, int team, String party) {
        static Seat of(Json j) {
            return new Seat(UUID.fromString(j.string("uuid")), j.string("name"), (int) j.number("team"), j.string("party"));
        }
    }

    /** How far a round has come. Its length counts from ACTIVE. */
    public enum State { LOBBY, COUNTDOWN, ACTIVE, ENDGAME }

    static Match of(Json j) {
        return new Match(j.string("id"), j.number("round"), j.string("game"), j.string("mode"), j.string("map"),
            j.is("private"), j.objects("seats").stream().map(Seat::of).toList());
    }
}
