package dev.roundhouse.agent;

/** A line in the player's language: plain, with section-sign codes, and as a JSON text component, which has its clicks. */
public record Text(String plain, String legacy, String json) {
    static Text of(Json j) {
        return new Text(j.string("plain"), j.string("legacy"), j.string("json"));
    }
}
