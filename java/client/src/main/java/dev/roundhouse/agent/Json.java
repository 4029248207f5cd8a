package dev.roundhouse.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A JSON object, and as much of JSON as the contract needs. A field that is missing reads as empty. */
record Json(Map<?, ?> fields) {
    String string(String name) {
        return fields.get(name) instanceof String s ? s : "";
    }

    long number(String name) {
        return fields.get(name) instanceof Number n ? n.longValue() : 0;
    }

    boolean is(String name) {
        return Boolean.TRUE.equals(fields.get(name));
    }

    Json object(String name) {
        return new Json(fields.get(name) instanceof Map<?, ?> m ? m : Map.of());
    }

    List<?> list(String name) {
        return fields.get(name) instanceof List<?> l ? l : List.of();
    }

    List<Json> objects(String name) {
        return list(name).stream().map(o -> new Json((Map<?, ?>) o)).toList();
    }

    static String write(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().map(e -> write(e.getKey()) + ":" + write(e.getValue()))
                .collect(Collectors.joining(",", "{", "}"));
        } else if (value instanceof Collection<?> list) {
            return list.stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        var quoted = new StringBuilder("\"");
        for (char c : value.toString().toCharArray()) {
            quoted.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
        }
        return quoted.append('"').toString();
    }

    /** Reads an object, or throws IllegalArgumentException. */
    static Json read(String text) {
        var reader = new Reader(text);
        if (reader.value(0) instanceof Map<?, ?> map && text.substring(reader.at).isBlank()) {
            return new Json(map);
        }
        throw reader.fault();
    }

    private static final class Reader {
        private static final int DEEPEST = 64;
        private static final Pattern ATOM = Pattern.compile("true|false|null|-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
        private final String text;
        private int at;

        Reader(String text) {
            this.text = text;
        }

        Object value(int depth) {
            if (depth > DEEPEST) {
                throw fault();
            } else if (skip('"')) {
                return string();
            } else if (skip('[')) {
                var list = new ArrayList<Object>();
                entries(']', () -> list.add(value(depth + 1)));
                return list;
            } else if (skip('{')) {
                var map = new LinkedHashMap<String, Object>();
                entries('}', () -> {
                    expect('"');
                    String key = string();
                    expect(':');
                    map.put(key, value(depth + 1));
                });
                return map;
            }
            Matcher atom = ATOM.matcher(text).region(at, text.length());
            if (!atom.lookingAt()) throw fault();
            at = atom.end();
            return switch (atom.group()) {
                case "true", "false" -> Boolean.valueOf(atom.group());
                case "null" -> null;
                default -> Double.valueOf(atom.group());
            };
        }

        private void entries(char end, Runnable entry) {
            if (skip(end)) return;
            do {
                entry.run();
            } while (skip(','));
            expect(end);
        }

        private String string() {
            var out = new StringBuilder();
            for (char c = next(); c != '"'; c = next()) {
                out.append(c == '\\' ? escaped(next()) : c);
            }
            return out.toString();
        }

        private char escaped(char c) {
            if (c == 'u') {
                return (char) Integer.parseInt(new String(new char[] {next(), next(), next(), next()}), 16);
            }
            int known = "\"\\/bfnrt".indexOf(c);
            if (known < 0) throw fault();
            return "\"\\/\b\f\n\r\t".charAt(known);
        }

        private char next() {
            if (at == text.length()) throw fault();
            return text.charAt(at++);
        }

        private boolean skip(char c) {
            while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
                at++;
            }
            boolean found = at < text.length() && text.charAt(at) == c;
            if (found) at++;
            return found;
        }

        private void expect(char c) {
            if (!skip(c)) throw fault();
        }

        IllegalArgumentException fault() {
            return new IllegalArgumentException("not a JSON object, at character " + at);
        }
    }
}
