package dev.roundhouse.agent;

/** A call that the agent refused, or did not answer. */
public final class AgentException extends RuntimeException {
    static final String UNAVAILABLE = "unavailable";
    private static final long serialVersionUID = 1;
    private final String code;
    private final String field;

    AgentException(String code, String field, String message, Throwable cause) {
        super(message, cause);
        this.code = code;
        this.field = field;
    }

    /** Returns the contract's code, such as {@code bad_request}. It is {@code unavailable} if there was no answer. */
    public String code() {
        return code;
    }

    /** Returns the field at fault, such as {@code games[0].minPlayers}, or an empty string. */
    public String field() {
        return field;
    }

    boolean temporary() {
        return code.equals(UNAVAILABLE);
    }
}
