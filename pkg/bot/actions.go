package bot

import (
	"context"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const mainHand = 0

// act runs f if the player is in a world. Between servers an action is lost,
// as a key press is.
func (b *Bot) act(f func(*client)) {
	b.do(func(c *client) {
		if c.joined {
			f(c)
		}
	})
}

// Forget empties the lists of the History.
func (b *Bot) Forget() {
	b.do(func(c *client) { c.History = History{Joins: c.Joins, Teleports: c.Teleports} })
}

// Say types a line of chat, or a command if it starts with a slash.
func (b *Bot) Say(line string) {
	b.act(func(c *client) {
		if command, ok := strings.CutPrefix(line, "/"); ok {
			c.send(c.packet("chat_command").Str(command))
			return
		}
		// No salt, no signature, and no message acknowledged.
		p := c.packet("chat").Str(line).Long(time.Now().UnixMilli()).Long(0).Bool(false).VarInt(0).Raw([]byte{0, 0, 0})
		if c.version >= release.V1_21_5 {
			p = p.Byte(1) // the checksum of no messages
		}
		c.send(p)
	})
}

// Complete returns the server's suggestions for a partly typed command, such
// as "/play m".
func (b *Bot) Complete(ctx context.Context, typed string) (matches []string, err error) {
	var request int
	b.act(func(c *client) {
		c.requests++
		request, c.completion[c.requests] = c.requests, nil
		c.send(c.packet("command_suggestion").VarInt(request).Str(typed))
	})
	defer b.do(func(c *client) { delete(c.completion, request) })
	err = b.Wait(ctx, func(*View) bool {
		matches = b.client.completion[request]
		return matches != nil
	})
	return matches, err
}

// LookAt turns the player's eyes to a point.
func (b *Bot) LookAt(target geom.Vec) { b.act(func(c *client) { c.aim(target) }) }

// Head sets the player walking or sprinting straight towards a point, jumping
// at whatever is in the way. It finds no path and fears no edge.
func (b *Bot) Head(to geom.Vec, sprint bool) {
	b.act(func(c *client) { c.goal, c.heading, c.sprint = to, true, sprint })
}

// Halt lets go of the walking keys.
func (b *Bot) Halt() { b.act(func(c *client) { c.heading = false }) }

// Walk heads for a point, and returns when the player is above or below it, or
// has been halted or respawned.
func (b *Bot) Walk(ctx context.Context, to geom.Vec, sprint bool) error {
	b.Head(to, sprint)
	defer b.Halt()
	return b.Wait(ctx, func(*View) bool { return !b.client.heading })
}

// Jump presses the jump key for a tick.
func (b *Bot) Jump() { b.act(func(c *client) { c.jump = true }) }

// Sneak holds or releases the sneak key.
func (b *Bot) Sneak(on bool) { b.act(func(c *client) { c.sneak = on }) }

func (c *client) swing() {
	if c.version >= release.V26_3 {
		c.send(c.packet("punch"))
	} else {
		c.send(c.packet("swing").VarInt(mainHand))
	}
}

// aimAt looks at the middle of an entity, and returns its height above the feet.
func (c *client) aimAt(id int32) (middle geom.Vec) {
	if e := c.Entities[id]; e != nil {
		_, height := e.Type.Size()
		middle.Y = height / 2
		c.aim(e.At.Add(middle))
	}
	return middle
}

// The kinds of the interact packet before 26.1.
const useEntity, attackEntity, useEntityAt = 0, 1, 2

// Attack looks at an entity and hits it. Reach is for the server to judge. A
// spectator asks to see through its eyes instead, until they sneak.
func (b *Bot) Attack(entity int32) {
	b.act(func(c *client) {
		c.aimAt(entity)
		switch spectator := c.Mode == Spectator; {
		case spectator && c.version >= release.V26_2:
			c.send(c.packet("spectator_action").VarInt(int(entity) + 1))
		case spectator && c.version >= release.V26_1:
			c.send(c.packet("spectate_entity").VarInt(int(entity)))
		case c.version >= release.V26_1:
			c.send(c.packet("attack").VarInt(int(entity)))
		default:
			c.send(c.packet("interact").VarInt(int(entity)).VarInt(attackEntity).Bool(c.sneak))
		}
		c.swing()
	})
}

// Interact looks at an entity and right-clicks it.
func (b *Bot) Interact(entity int32) {
	b.act(func(c *client) {
		at := c.aimAt(entity)
		interact := func() wire.Fields { return c.packet("interact").VarInt(int(entity)) }
		if c.version >= release.V26_1 {
			c.send(interact().VarInt(mainHand).PackedVec(at).Bool(c.sneak))
			return
		}
		c.send(interact().VarInt(useEntityAt).FloatVec(at).VarInt(mainHand).Bool(c.sneak))
		c.send(interact().VarInt(useEntity).VarInt(mainHand).Bool(c.sneak))
	})
}

// Use right-clicks the air with the held item.
func (b *Bot) Use() {
	b.act(func(c *client) {
		c.send(c.packet("use_item").VarInt(mainHand).VarInt(c.nextSequence()).Float(c.Self.At.Yaw).Float(c.Self.At.Pitch))
	})
}

// UseBlock right-clicks the middle of a block's face, to use the block or to
// place the held one against it.
func (b *Bot) UseBlock(p geom.Pos, face geom.Face) {
	b.act(func(c *client) {
		hit := p.Center().Add(face.Offset().Vec().Mul(0.5))
		c.aim(hit)
		c.send(c.packet("use_item_on").VarInt(mainHand).Pos(p).VarInt(int(face)).FloatVec(hit.Sub(p.Vec())).
			Bool(false).Bool(false).VarInt(c.nextSequence()))
	})
}

const (
	startDigging = iota
	cancelDigging
	finishDigging
	dropStack
	dropOne
	releaseItem
	swapHands
)

func (c *client) playerAction(action int, p geom.Pos, sequence int) {
	if c.version >= release.V26_3 && action > startDigging {
		action++ // 1 became a change of digging direction.
	}
	c.send(c.packet("player_action").VarInt(action).Pos(p).Byte(int(geom.Up)).VarInt(sequence))
}

// Dig holds the attack button on a block for as long as the caller says that
// it takes. With no time at all it is the single click that breaks a flower.
func (b *Bot) Dig(ctx context.Context, p geom.Pos, takes time.Duration) error {
	var until int
	b.act(func(c *client) {
		c.aim(p.Center())
		c.playerAction(startDigging, p, c.nextSequence())
		c.swing()
		until = c.ticks + int((takes+tickTime-1)/tickTime)
	})
	if takes <= 0 {
		return nil
	}
	if err := b.Wait(ctx, func(*View) bool { return b.client.ticks >= until }); err != nil {
		b.act(func(c *client) { c.playerAction(cancelDigging, p, 0) })
		return err
	}
	b.act(func(c *client) { c.playerAction(finishDigging, p, c.nextSequence()) })
	return nil
}

// Release lets go of the use button, as to loose an arrow.
func (b *Bot) Release() { b.act(func(c *client) { c.playerAction(releaseItem, geom.Pos{}, 0) }) }

// SwapHands swaps the held item with the off hand's.
func (b *Bot) SwapHands() { b.act(func(c *client) { c.playerAction(swapHands, geom.Pos{}, 0) }) }

// Drop throws one or all of the held stack. Like vanilla, the bot shows them as
// gone at once, so a server that refuses has to send the slot again.
func (b *Bot) Drop(all bool) {
	b.act(func(c *client) {
		action, held := dropOne, &c.Inventory[hotbarSlot+c.Selected]
		if all {
			action = dropStack
		}
		if held.Count--; all || held.Count <= 0 {
			*held = item.Stack{}
		}
		c.playerAction(action, geom.Pos{}, 0)
	})
}

// Select takes a hotbar slot in hand. One outside 0 to 8 is sent all the same.
func (b *Bot) Select(slot int) {
	b.act(func(c *client) {
		if slot >= 0 && slot < 9 {
			c.Selected = slot
		}
		c.send(c.packet("set_carried_item").Short(slot))
	})
}

// ClickMode is a kind of click in a window.
type ClickMode int

// The kinds of click. The button is 0 for left and 1 for right, except as noted.
const (
	ClickPick  ClickMode = iota
	ClickShift           // move to the other part of the window
	ClickSwap            // the button is a hotbar slot, or 40 for the off hand
	ClickClone
	ClickThrow // button 1 throws the whole stack
	ClickDrag  // the button is the protocol's stage and kind
	ClickGather
)

// Click clicks a slot of the open window, or of the inventory; -999 is outside.
// The bot predicts nothing, and shows the result when the server sends it.
func (b *Bot) Click(slot, button int, mode ClickMode) {
	b.act(func(c *client) {
		const noChanges, emptyCursor = 0, 0
		c.send(c.packet("container_click").VarInt(c.window).VarInt(*c.revision(c.window)).
			Short(slot).Byte(button).VarInt(int(mode)).VarInt(noChanges).Byte(emptyCursor))
	})
}

// CloseWindow closes the open window, or the inventory.
func (b *Bot) CloseWindow() {
	b.act(func(c *client) {
		c.send(c.packet("container_close").VarInt(c.window))
		c.closeWindow()
	})
}

// Send frames any bytes as the fields of the serverbound play packet that has
// Mojang's name, such as "move_player_pos", to see what a server makes of them.
// It reports whether the player is in a world and the release has that packet.
func (b *Bot) Send(packet string, fields []byte) (sent bool) {
	b.act(func(c *client) {
		if _, sent = c.release.Serverbound[c.state][packet]; sent {
			c.send(c.packet(packet).Raw(fields))
		}
	})
	return sent
}
