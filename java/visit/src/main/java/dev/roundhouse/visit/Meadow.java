package dev.roundhouse.visit;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import net.minestom.server.Auth;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.AsyncPlayerPreLoginEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.event.server.ServerListPingEvent;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.player.PlayerSocketConnection;
import net.minestom.server.ping.Status;

/** A flat world behind Velocity forwarding. Its /back asks the proxy for a lobby, and its /crash halts. */
public final class Meadow {
    private Meadow() {
    }

    /** Takes the address to listen on and the forwarding secret, and prints a line once it listens. */
    public static void main(String[] args) {
        System.setProperty("minestom.chunk-view-distance", "2");
        var server = MinecraftServer.init(new Auth.Velocity(args[1]));
        var meadow = MinecraftServer.getInstanceManager().createInstanceContainer();
        meadow.setGenerator(unit -> unit.modifier().fillHeight(60, 64, Block.GRASS_BLOCK));

        var events = MinecraftServer.getGlobalEventHandler();
        // Minestom stores the profile only after it has confirmed the login, and fails a peer who answers sooner.
        events.addListener(AsyncPlayerPreLoginEvent.class,
            event -> ((PlayerSocketConnection) event.getConnection()).UNSAFE_setProfile(event.getGameProfile()));
        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(meadow);
            event.getPlayer().setRespawnPoint(new Pos(0.5, 64, 0.5));
        });
        events.addListener(PlayerSpawnEvent.class,
            event -> event.getPlayer().sendMessage("Welcome to the meadow, " + event.getPlayer().getUsername()));
        events.addListener(ServerListPingEvent.class, event -> event.setStatus(
            Status.builder(event.getStatus())
                .playerInfo(MinecraftServer.getConnectionManager().getOnlinePlayerCount(), 20).build()));

        var back = new Command("back");
        back.setDefaultExecutor((sender, _) -> ((Player) sender).sendPluginMessage("bungeecord:main", connect("lobby")));
        var crash = new Command("crash");
        crash.setDefaultExecutor((_, _) -> Runtime.getRuntime().halt(1));
        MinecraftServer.getCommandManager().register(back, crash);

        String[] address = args[0].split(":");
        server.start(address[0], Integer.parseInt(address[1]));
        System.out.println("listening");
    }

    private static byte[] connect(String server) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            out.writeUTF("Connect");
            out.writeUTF(server);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
