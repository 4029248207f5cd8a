package e2e

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func survivalAt(addr string) harness.Config {
	return harness.Config{"chat.interval": "0s", "servers.survival": map[string]any{"address": addr, "title": "Survival", "icon": "oak_sapling"}}
}

// awaitWorld waits until a player stands in a foreign server's world, or with "" in any other.
func awaitWorld(p *harness.Player, name string, nth int) {
	p.Await(fmt.Sprintf("%q as server %d", name, nth), func(v *bot.View) bool {
		return v.Joins == nth && v.Loaded && strings.HasSuffix(v.Dimension, ":"+name) == (name != "") && (name != "" || v.Held().Type == item.Compass)
	})
}

func formParty(leader *harness.Player, members ...*harness.Player) {
	for _, m := range members {
		leader.Ask("/party invite "+m.Name(), m.Name())
		m.Insist("/party accept "+leader.Name(), "You joined")
	}
}

func TestAServerToVisitMayCompressAsItLikes(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		config, servers := harness.Config{"chat.interval": "0s"}, map[string]*harness.Foreign{}
		names := []string{"never", "always", "early", "same", "late"}
		for i, threshold := range []int{mc.Uncompressed, 0, 64, mc.CompressionThreshold, 1024} {
			servers[names[i]] = harness.StartForeign(t, harness.ForeignOptions{Name: names[i], Threshold: threshold, Pack: i == 1})
			config["servers."+names[i]+".address"] = servers[names[i]].Addr
		}
		ana := harness.Up(t, door, config).Join("ana", newer)
		for i, name := range names {
			ana.Insist("/server", "/server "+name+" - 0 online")
			ana.Say("/server " + name)
			awaitWorld(ana, name, i+2)
			ana.Ask("/long", "to the end")
			long := strings.Repeat("z", 250)
			ana.Ask(long, name+" heard "+long)
			ana.Ask("/home bed", name+" ran home bed")
			require.Equal(t, i == 1, harness.Read(ana, func(v *bot.View) bool { return len(v.ResourcePacks) > 0 }), "only its own server keeps a pack")
			harness.Eventually(t, "the end of a tick", func() bool { return servers[name].TickEnds.Load() > 0 })
		}
		ana.Say("/reconfigure")
		awaitWorld(ana, "late", 7)
		ana.Ask("/server late", "You are already on late")
	})
}

func TestAVisitorComesBackByPluginCommandKickOrCrash(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		survival := harness.StartForeign(t, harness.ForeignOptions{Name: "survival", Threshold: 256, Pack: true})
		ana := harness.Up(t, door, survivalAt(survival.Addr)).Join("ana", older)
		ana.Insist("/server", "Survival /server survival - 0 online")
		for i, leave := range []func(){
			func() { ana.Say("/connect Lobby") },
			func() { ana.Say("/hub") },
			func() { ana.Ask("/eject", "Griefing is not allowed") },
			func() { survival.Crash(); ana.Hear("The server you were on went down") },
		} {
			ana.Ask("/server SURVIVAL", "Sending you to Survival")
			awaitWorld(ana, "survival", 2*i+2)
			ana.Ask("hello", "survival heard hello")
			leave()
			awaitWorld(ana, "", 2*i+3)
			ana.Await("the pack to go", func(v *bot.View) bool { return len(v.ResourcePacks) == 0 })
		}
		ana.Insist("/server", "/server survival - Offline")
		ana.Ask("/server survival", "Survival is offline")
		survival.Start()
		ana.Insist("/server", "0 online")
	})
}

func TestAPartyVisitsTogetherOrIsToldWhyNot(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		survival := harness.StartForeign(t, harness.ForeignOptions{Name: "survival", Releases: []string{newer}, Threshold: mc.Uncompressed})
		survival.Max.Store(1)
		config := survivalAt(survival.Addr)
		config["games.mace-roulette.countdown-duration"] = "5m"
		n := harness.Up(t, door, config)
		ana, ben, old := n.Join("ana", newer), n.Join("ben", newer), n.Join("old", older)
		old.Insist("/server", "Needs Minecraft "+newer)
		old.Ask("/server survival", "Survival needs Minecraft "+newer)
		old.Ask("/server creative", "There is no server called creative. Choose one of: survival.")
		formParty(ana, ben, old)
		ana.Ask("/server survival", "which old is not playing")
		old.Ask("/party leave", "You left")
		ben.Ask("/server survival", "Only your party's leader, ana")
		ana.Ask("/server survival", "room for only 1 more")

		survival.Max.Store(2)
		survival.Refusal.Store(new(`{"translate":"multiplayer.disconnect.not_whitelisted"}`))
		ana.Insist("/server survival", "multiplayer.disconnect.not_whitelisted")
		survival.Refusal.Store(nil)
		ana.Insist("/server survival", "Sending you")
		ben.Hear("ana is taking your party to Survival")
		awaitWorld(ana, "survival", 2)
		awaitWorld(ben, "survival", 2)
		old.Insist("/server survival", "needs Minecraft")
		cy := n.Join("cy", newer)
		cy.Insist("/server", "Full (2/2)")
		cy.Ask("/server survival", "Survival is full")

		// They are still a party, and can be written to.
		ben.Ask("/p chat found iron", "found iron")
		ana.Hear("found iron")
		cy.Ask("/msg ben how is it", "how is it")
		ben.Hear("how is it")
		ana.Say("/lobby")
		awaitWorld(ana, "", 3)
		ana.Insist("/party list", "ben on Survival")
		ana.Say("/play mace")
		ben.Hear("The round starts in")

		// From a match that has not begun, they go together again.
		ana.Hear("The round starts in")
		ana.Insist("/server", "0 online")
		ana.Say("/server survival")
		awaitWorld(ana, "survival", 6)
		awaitWorld(ben, "survival", 6)
	})
}

func TestStaffAndTheCountOfPlayersReachAVisitor(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		survival := harness.StartForeign(t, harness.ForeignOptions{Name: "survival", Threshold: 256})
		n := harness.Deploy(t, door, survivalAt(survival.Addr), 1, 0)
		visitors := map[string]*harness.Player{}
		for _, name := range []string{"ana", "ben", "cy", "di"} {
			p := n.Join(name, newer)
			p.Insist("/server survival", "Sending you")
			awaitWorld(p, "survival", 2)
			visitors[name] = p
		}
		type online struct{ Name, Visiting string }
		harness.Eventually(t, "four visitors in the list", func() bool {
			list := harness.CtlJSON[harness.List[online]](n, "players").Items
			return len(list) == 4 && !slices.ContainsFunc(list, func(p online) bool { return p.Visiting != "survival" })
		})
		harness.Await(n, "network", "four players", func(s struct{ Players int }) bool { return s.Players == 4 })
		n.Ctl("announce", "Restart at noon")
		visitors["ana"].Hear("Restart at noon")

		n.Ctl("kick", "ana", "spam")
		require.ErrorContains(t, visitors["ana"].AwaitEnd(), "spam")
		n.Ctl("ban", "ben", "x-ray")
		require.ErrorContains(t, visitors["ben"].AwaitEnd(), "x-ray")
		n.Start("proxy").AwaitReady()
		cy := n.Join("cy", newer)
		require.ErrorContains(t, visitors["cy"].AwaitEnd(), "You logged in from another location")
		cy.Insist("/server", "1 online")
		n.Ctl("maintenance", "on")
		require.ErrorContains(t, visitors["di"].AwaitEnd(), "maintenance")
		harness.Eventually(t, "the server to be empty", func() bool { return survival.Players() == 0 })
	})
}

func TestAReloadAddsMovesAndRemovesAServerToVisit(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		first := harness.StartForeign(t, harness.ForeignOptions{Name: "first", Threshold: 256})
		second := harness.StartForeign(t, harness.ForeignOptions{Name: "second", Threshold: 256})
		open := harness.StartForeign(t, harness.ForeignOptions{Name: "open", Threshold: 256, Trusting: true})
		file := harness.Config{}.File(t)
		n := harness.Up(t, door, nil, "--config", file)
		reload := func(config harness.Config) {
			require.NoError(t, os.Rename(config.File(t), file))
			n.Ctl("reload")
		}
		ana, ben := n.Join("ana", newer), n.Join("ben", newer)
		ana.Ask("/server", "no other servers")

		reload(survivalAt(first.Addr))
		figure := awaitFigure(t, ana, "Survival\n0 online")
		ana.Interact(figure)
		awaitWorld(ana, "first", 2)

		reload(survivalAt(second.Addr))
		harness.Eventually(t, "the new address to be pinged", func() bool { return strings.Contains(n.Proxy.Output(), second.Addr) })
		awaitFigure(t, ben, "Survival\n0 online")
		ben.Use()
		ben.Await("the menu", func(v *bot.View) bool { return menuSlot(v, item.OakSapling) >= 0 })
		ben.Click(harness.Read(ben, func(v *bot.View) int { return menuSlot(v, item.OakSapling) }), 0, 0)
		awaitWorld(ben, "second", 2)

		reload(harness.Config{"servers.open.address": open.Addr})
		ana.Ask("still here", "first heard still here")
		ana.Say("/lobby")
		awaitWorld(ana, "", 3)
		ana.Ask("/server survival", "There is no server called survival")
		ana.Insist("/server open", "Sending you")
		harness.Eventually(t, "a warning", func() bool { return strings.Contains(n.Proxy.Output(), "turn on its Velocity forwarding") })
		require.Zero(t, open.Players())
	})
}

func menuSlot(v *bot.View, icon item.Type) int {
	if v.Window == nil {
		return -1
	}
	return slices.IndexFunc(v.Window.Slots, func(s item.Stack) bool { return s.Type == icon })
}

func TestMineflayerPartiesVisitMinestom(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		addr := testenv.FreeAddr(t)
		server := testenv.Java(t, "visit", "dev.roundhouse.visit.Meadow", addr, harness.Secret)
		server.Stderr = t.Output()
		out, err := server.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, server.Start())
		defer func() { _ = server.Process.Kill(); _ = server.Wait() }()
		require.True(t, bufio.NewScanner(out).Scan(), "Minestom did not start")

		var report struct{ Brand string }
		harness.Up(t, door, survivalAt(addr)).Mineflayer(&report, "visit.js")
		require.Contains(t, report.Brand, "Minestom")
	})
}

// awaitFigure walks a player up to the figure of Survival, once its sign reads so, and returns its id.
func awaitFigure(t *testing.T, p *harness.Player, sign string) (id int32) {
	var at geom.Vec
	p.Await("the figure", func(v *bot.View) (signed bool) {
		id = 0
		for _, e := range v.Entities {
			signed = signed || strings.Contains(e.Name, sign)
			if e.Type == entity.Villager && e.Held.Type == item.OakSapling {
				id, at = e.ID, e.At.Vec
			}
		}
		return signed && id != 0
	})
	require.NoError(t, p.Walk(harness.Context(t), at.Add(p.Pos().Sub(at).Unit().Mul(2)), true))
	return id
}
