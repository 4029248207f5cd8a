package dev.roundhouse.reader;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import net.minestom.server.MinecraftServer;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.PacketParser;
import net.minestom.server.network.packet.PacketVanilla;
import net.minestom.server.registry.Registries;

/**
 * Reads packets with Minestom's parser. A line of input is a state, "clientbound" or "serverbound",
 * and a packet in hexadecimal. The output is Minestom's protocol, and then a line for each: "ok" and
 * what was read, or "error" and why not.
 */
public final class PacketReader {
    private static final int MAX_SHOWN = 4000;

    private PacketReader() {
    }

    /** Takes no arguments. */
    public static void main(String[] args) throws IOException {
        MinecraftServer.init();
        Registries registries = MinecraftServer.process();
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        out.println(MinecraftServer.PROTOCOL_VERSION);
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String outcome = read(line.split(" "), registries).replace('\n', ' ');
            out.println(outcome.substring(0, Math.min(outcome.length(), MAX_SHOWN)));
        }
        System.exit(0);
    }

    private static String read(String[] words, Registries registries) {
        PacketParser<?> parser = words[1].equals("clientbound") ? PacketVanilla.SERVER_PACKET_PARSER : PacketVanilla.CLIENT_PACKET_PARSER;
        byte[] bytes = HexFormat.of().parseHex(words[2]);
        var buffer = NetworkBuffer.wrap(bytes, 0, bytes.length, registries);
        try {
            Object packet = parser.parse(ConnectionState.valueOf(words[0]), buffer.read(NetworkBuffer.VAR_INT), buffer);
            long left = buffer.readableBytes();
            return left == 0 ? "ok " + packet : "error " + left + " bytes are left over after " + packet;
        } catch (RuntimeException e) {
            return "error " + e + (e.getCause() == null ? "" : ": " + e.getCause());
        }
    }
}
