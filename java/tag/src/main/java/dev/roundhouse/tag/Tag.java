package dev.roundhouse.tag;

import dev.roundhouse.agent.Agent;
import dev.roundhouse.agent.AgentException;
import dev.roundhouse.agent.Game;
import dev.roundhouse.agent.Host;
import dev.roundhouse.agent.Login;
import dev.roundhouse.agent.Match;
import dev.roundhouse.agent.Result;
import dev.roundhouse.agent.Shard;
import dev.roundhouse.agent.Text;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import net.minestom.server.Auth;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.AsyncPlayerPreLoginEvent;
import net.minestom.server.event.player.PlayerChatEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.LightingChunk;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.player.PlayerSocketConnection;
import net.minestom.server.timer.Task;
import net.minestom.server.timer.TaskSchedule;

/** Tag: whoever is "it" hits someone to pass that on, and those who were it for the least time win. */
public final class Tag implements Host {
    private static final int SECONDS = Integer.parseInt(System.getenv().getOrDefault("TAG_SECONDS", "60"));
    private static final int PASSES = Integer.parseInt(System.getenv().getOrDefault("TAG_PASSES", "20"));
    private final Map<String, Round> rounds = new ConcurrentHashMap<>();
    private final Map<Player, Login> logins = new ConcurrentHashMap<>();
    private final Shard shard = new Shard(Agent.fromEnvironment(), MinecraftServer.getSchedulerManager(), 8,
        List.of(MinecraftServer.PROTOCOL_VERSION), new Game("tag", "Tag").players(2, 8).icon("name_tag").stat("tags", "Tags"));

    /** Takes the host and the port to listen on. */
    public static void main(String[] args) {
        String secret = Objects.requireNonNull(System.getenv("ROUNDHOUSE_SECRET"), "set ROUNDHOUSE_SECRET to the network's secret");
        var server = MinecraftServer.init(new Auth.Velocity(secret));
        var tag = new Tag();
        tag.listen();
        server.start(args.length > 0 ? args[0] : "127.0.0.1", args.length > 1 ? Integer.parseInt(args[1]) : 25570);
        tag.shard.start(tag);
        MinecraftServer.getSchedulerManager().buildShutdownTask(tag.shard::close);
    }

    private void listen() {
        MinecraftServer.getGlobalEventHandler()
            // Minestom stores the profile only after it has confirmed the login, and fails a peer who answers sooner.
            .addListener(AsyncPlayerPreLoginEvent.class, e -> ((PlayerSocketConnection) e.getConnection()).UNSAFE_setProfile(e.getGameProfile()))
            .addListener(AsyncPlayerConfigurationEvent.class, this::admit)
            .addListener(PlayerSpawnEvent.class, e -> logins.get(e.getPlayer()).joined(new Client(e.getPlayer())))
            .addListener(PlayerDisconnectEvent.class, e -> {
                if (logins.remove(e.getPlayer()) instanceof Login login) login.quit();
            })
            .addListener(PlayerChatEvent.class, e -> {
                e.setCancelled(true);
                passOn(e.getPlayer(), logins.get(e.getPlayer()).chat(e.getRawMessage()));
            })
            .addListener(EntityAttackEvent.class, e -> {
                if (e.getEntity() instanceof Player from && e.getTarget() instanceof Player to && from.getDistance(to) < 4.5) {
                    rounds.get(logins.get(from).match()).hit(from, to);
                }
            });
        MinecraftServer.getCommandManager().setUnknownCommandCallback((sender, line) -> {
            if (sender instanceof Player player) passOn(player, logins.get(player).command(line));
        });
    }

    private void admit(AsyncPlayerConfigurationEvent event) {
        Player player = event.getPlayer();
        try {
            Login login = shard.login(player.getUuid(), ((InetSocketAddress) player.getPlayerConnection().getRemoteAddress()).getAddress());
            if (!login.admitted()) {
                new Client(player).disconnect(login.refusal());
                return;
            }
            logins.put(player, login);
            if (!player.isOnline()) login.quit();
            login.locale(player.getSettings().locale());
            event.setSpawningInstance(rounds.get(login.match()).world);
            player.setRespawnPoint(new Pos(Math.random() * 12 - 6, 64, Math.random() * 12 - 6));
            player.setGameMode(GameMode.ADVENTURE);
        } catch (AgentException e) {
            player.kick("That match cannot be joined just now.");
        }
    }

    private static void passOn(Player player, CompletableFuture<Void> call) {
        call.exceptionally(_ -> {
            player.sendMessage("Chat and commands are away. Try again in a moment.");
            return null;
        });
    }

    @Override public void open(Match match) {
        rounds.put(match.id(), new Round(match));
        shard.ready(match);
    }

    @Override public void close(Match match) {
        Round round = rounds.remove(match.id());
        round.clock.cancel();
        MinecraftServer.getInstanceManager().unregisterInstance(round.world);
    }

    @Override public void left(Match match, Match.Seat seat) { rounds.get(match.id()).leave(seat.uuid()); }

    @Override public void drained() { MinecraftServer.stopCleanly(); }

    private record Client(Player player) implements Login.Client {
        @Override public void message(Text text) { player.sendMessage(GsonComponentSerializer.gson().deserialize(text.json())); }

        @Override public void pluginMessage(String channel, byte[] data) { player.sendPluginMessage(channel, data); }

        @Override public void disconnect(Text text) { player.kick(GsonComponentSerializer.gson().deserialize(text.json())); }
    }

    private final class Round {
        // A world of its own: shared instances would show each match the others' moves.
        private final InstanceContainer world = MinecraftServer.getInstanceManager().createInstanceContainer();
        private final Task clock = world.scheduler().buildTask(this::eachSecond).repeat(TaskSchedule.tick(20)).schedule();
        private final Map<UUID, Integer> secondsFree = new HashMap<>();
        private final Map<UUID, Integer> tags = new HashMap<>();
        private final Match match;
        private UUID it;
        private int left = SECONDS;

        Round(Match match) {
            this.match = match;
            match.seats().forEach(seat -> secondsFree.put(seat.uuid(), 0));
            world.setChunkSupplier(LightingChunk::new);
            world.setGenerator(unit -> unit.modifier().fillHeight(63, 64, Block.GRASS_BLOCK));
            world.setWorldBorder(world.getWorldBorder().withDiameter(32));
        }

        synchronized void eachSecond() {
            if (it == null && secondsFree.keySet().stream().anyMatch(id -> world.getPlayerByUuid(id) == null)) return;
            if (it == null) shard.state(match, Match.State.ACTIVE);
            if (!secondsFree.containsKey(it)) secondsFree.keySet().stream().findAny().ifPresent(this::makeIt);
            secondsFree.replaceAll((id, seconds) -> id.equals(it) || world.getPlayerByUuid(id) == null ? seconds : seconds + 1);
            world.getPlayers().forEach(player -> player.setGlowing(player.getUuid().equals(it)));
            world.sendActionBar(Component.text(--left + "s left"));
            if (left == 0 || secondsFree.size() < 2) finish(left == 0 ? "time ran out" : "the rest left");
        }

        synchronized void hit(Player from, Player to) {
            if (!from.getUuid().equals(it) || !clock.isAlive()) return;
            tags.merge(it, 1, Integer::sum);
            makeIt(to.getUuid());
            if (tags.values().stream().mapToInt(n -> n).sum() == PASSES) finish("the last tag was made");
        }

        synchronized void leave(UUID player) { secondsFree.remove(player); }

        private void makeIt(UUID player) {
            it = player;
            match.seats().stream().filter(s -> s.uuid().equals(it)).forEach(s -> world.sendMessage(Component.text(s.name() + " is it!")));
        }

        private void finish(String reason) {
            clock.cancel();
            Result result = secondsFree.isEmpty() ? Result.aborted("everyone left") : Result.won(reason);
            secondsFree.forEach((id, seconds) -> result.player(id).score(seconds).stat("tags", tags.getOrDefault(id, 0))
                .placement(1 + (int) secondsFree.values().stream().filter(other -> other > seconds).count()));
            shard.finish(match, result);
        }
    }
}
