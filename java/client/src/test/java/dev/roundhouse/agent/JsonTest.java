package dev.roundhouse.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonTest {
    private static final String SAMPLE = "{ \"a\": [1, -2.5e1, true, null, {}], \"b\": {\"c\": \"\\u003c\\n\\\"\\\\/\"}, \"round\": 4000000000 }\n";

    @Test
    void readsWhatGoWrites() {
        Json read = Json.read(SAMPLE);
        assertEquals("<\n\"\\/", read.object("b").string("c"));
        assertEquals(4_000_000_000L, read.number("round"));
        assertEquals(-25.0, read.list("a").get(1));
        assertEquals("", read.object("missing").string("too"));
    }

    @Test
    void anyTextComesBackAsItWas() {
        var random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String text = new String(random.ints(12, 0, i % 2 == 0 ? 128 : Character.MAX_CODE_POINT).toArray(), 0, 12);
            assertEquals(List.of(text), Json.read(Json.write(Map.of(text, List.of(text)))).list(text));
        }
    }

    @Test
    void damagedInputIsReadOrRefused() {
        for (String bad : List.of("", "[]", "{} x", "{\"a\":1,}", "{\"a\":\"\\x\"}", "{\"a\":" + "[".repeat(100_000))) {
            assertThrows(IllegalArgumentException.class, () -> Json.read(bad));
        }
        var random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            char[] damaged = SAMPLE.toCharArray();
            damaged[random.nextInt(damaged.length)] = SAMPLE.charAt(random.nextInt(damaged.length));
            try {
                assertNotNull(Json.read(new String(damaged)));
            } catch (IllegalArgumentException e) {
                refused++;
            }
        }
        assertTrue(refused > 1000);
    }
}
