package dev.roundhouse.baseline;

import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.AsyncPlayerPreLoginEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerSocketConnection;
import net.minestom.server.registry.TagKey;
import net.minestom.server.world.DimensionType;

/**
 * The server that a shard is measured against. It has no game: Minestom shows each player the moves of the others
 * in their instance. Players are named by a letter and a number from 0, which gives their instance and their spawn.
 */
public final class MoveRelay {
    // These match the world that test/bench gives a shard.
    private static final int GROUP = 12;
    private static final Pos CENTER = new Pos(8, 64, 8);
    private static final double RADIUS = 6;

    private MoveRelay() {
    }

    /** Takes the address to listen on, and prints a line once it listens. */
    public static void main(String[] args) {
        // As the clients ask. Otherwise one whose settings come late has hundreds of chunks loaded.
        System.setProperty("minestom.chunk-view-distance", "2");
        var server = MinecraftServer.init();
        MinecraftServer.setCompressionThreshold(0);
        // The strict client insists on these tags, which wolves' variants name.
        for (var tag : new String[] {"#is_badlands", "#is_jungle", "#is_savanna"}) {
            MinecraftServer.getBiomeRegistry().getOrCreateTag(TagKey.ofHash(tag));
        }
        var instances = new ConcurrentHashMap<Integer, Instance>();

        var events = MinecraftServer.getGlobalEventHandler();
        events.addListener(AsyncPlayerPreLoginEvent.class, event -> {
            event.setGameProfile(new GameProfile(UUID.randomUUID(), event.getGameProfile().name()));
            // Minestom stores the profile only after it has confirmed the login, and fails a peer who answers sooner.
            ((PlayerSocketConnection) event.getConnection()).UNSAFE_setProfile(event.getGameProfile());
        });
        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            int number = Integer.parseInt(event.getPlayer().getUsername().substring(1));
            double angle = 2 * Math.PI * number / GROUP;
            event.setSpawningInstance(instances.computeIfAbsent(number / GROUP, _ -> flatWorld()));
            event.getPlayer().setRespawnPoint(CENTER.add(RADIUS * Math.cos(angle), 0, RADIUS * Math.sin(angle)));
        });
        // An empty instance would go on ticking its chunks.
        events.addListener(PlayerDisconnectEvent.class, _ -> MinecraftServer.getSchedulerManager().scheduleNextTick(() -> {
            for (var instance : instances.values()) {
                if (instance.getPlayers().isEmpty() && instances.values().remove(instance)) {
                    MinecraftServer.getInstanceManager().unregisterInstance(instance);
                }
            }
        }));

        String[] address = args[0].split(":");
        server.start(address[0], Integer.parseInt(address[1]));
        System.out.println("listening");
    }

    /** The nether has no sky light, so Minestom need not work any out. */
    private static Instance flatWorld() {
        var world = MinecraftServer.getInstanceManager().createInstanceContainer(DimensionType.THE_NETHER);
        world.setGenerator(unit -> unit.modifier().fillHeight(60, 64, Block.STONE));
        return world;
    }
}
