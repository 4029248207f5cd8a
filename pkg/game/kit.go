package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	mostKits = 54
	// mostKitStacks is an inventory and a suit of armour.
	mostKitStacks = 40
	// kitKey is the name under which a player's choice is remembered.
	kitKey = "kit"
)

// Kit is what a player starts with. In a game's settings it reads:
//
//	{name: archer, title: "&aArcher", items: [bow, arrow 16, leather_chestplate]}
type Kit struct {
	Name   string    `doc:"What /kit takes, in lower case with hyphens." max:"32"`
	Title  string    `doc:"Its name in the menu. Without one, its name." max:"256"`
	About  string    `doc:"Describes it in the menu." max:"1024"`
	Icon   item.Type `doc:"Stands for it in the menu. Without one, its first item does."`
	Items  []Loot    `doc:"Armour is worn, and the rest fills the hotbar in this order."`
	Locked bool      `doc:"Keeps it for the groups that have the permission kits.GAME.NAME."`
}

// Kits are those that a game offers. The first is for those who choose none.
type Kits []Kit

// Validate refuses kits that cannot be told apart, and one that no player could carry.
func (kits Kits) Validate() error {
	if len(kits) > mostKits {
		return fmt.Errorf("%d kits do not fit in a menu; keep at most %d", len(kits), mostKits)
	}
	var faults []error
	for i, k := range kits {
		at, stacks := strconv.Itoa(i), 0
		for _, l := range k.Items {
			_, most := l.amounts()
			stacks += (most + l.limit() - 1) / l.limit()
		}
		switch {
		case !gameName.MatchString(k.Name):
			faults = append(faults, At(at, fmt.Errorf("a kit needs a name in lower case with hyphens, such as \"archer\"; not %.40q", k.Name)))
		case kits.index(k.Name) < i:
			faults = append(faults, At(at+".name", fmt.Errorf("an earlier kit is named %q too", k.Name)))
		case i == 0 && k.Locked:
			faults = append(faults, At(at+".locked", errors.New("the first kit is for everyone who chooses none, so it cannot be locked; put another first")))
		case stacks > mostKitStacks:
			faults = append(faults, At(at+".items", fmt.Errorf("these make %d stacks, and a player carries at most %d", stacks, mostKitStacks)))
		}
	}
	return errors.Join(faults...)
}

func (kits Kits) index(name string) int {
	return slices.IndexFunc(kits, func(k Kit) bool { return k.Name == name })
}

// Stacks returns the kit's items, with a draw for each range of amounts.
func (k Kit) Stacks(m *Match) (stacks []item.Stack) {
	for _, l := range k.Items {
		stacks = append(stacks, l.Roll(m)...)
	}
	return stacks
}

func (k Kit) title() text.Text {
	if k.Title == "" {
		return text.Plain(k.Name)
	}
	return text.Parse(k.Title)
}

type kitLines struct {
	CommandHelp, Selector, Hint, MenuTitle, Choose, Yours, Chosen, Unknown, TooLate, None, Locked, NotYours text.Template
}

var kitLinesKey = config.Define("messages.kits", kitLines{
	CommandHelp: "Chooses your kit, before the round starts",
	Selector:    "&aChoose a kit &7(right-click)",
	Hint:        "&7Your kit is &f{kit}&7. &a&l[Choose another]",
	MenuTitle:   "Choose a kit",
	Choose:      "&eClick to choose",
	Yours:       "&aYour kit",
	Chosen:      "&aYou will start with the kit &f{kit}&a.",
	Unknown:     "&cThere is no such kit. Choose one of: {kits}",
	TooLate:     "&cA kit is chosen before the round starts.",
	Locked:      "&cLocked",
	NotYours:    "&cThe kit &f{kit} &cis for players of certain groups.",
	None:        "&cThere are no kits to choose from here.",
})

// kitCommand is added to the commands of a game that has kits.
var kitCommand = Command{Name: "kit", Argument: "name", NotChat: true, BeforePlay: true}

// KitOf returns the kit that a player has chosen, in this round or else in their last, or the first if
// that one is locked to them. It is empty in a game without kits.
func (m *Match) KitOf(p *Player) Kit {
	kits := m.rules.kits
	if len(kits) == 0 {
		return Kit{}
	}
	if chosen := kits[max(kits.index(m.Remembered(p, kitKey)), 0)]; m.mayTake(p, chosen) {
		return chosen
	}
	return kits[0]
}

func (m *Match) mayTake(p *Player, k Kit) bool {
	return !k.Locked || k.Name == m.rules.kits[0].Name || m.permits(p, permission.Kit.Of(m.rules.info.Name, k.Name))
}

// GiveKit replaces what a player has with their kit, painted by their team if they are on
// one. The start of play does so for everyone; call it after a respawn.
func (m *Match) GiveKit(p *Player) {
	kit := m.KitOf(p)
	stacks := kit.Stacks(m)
	if t := m.TeamOf(p); t != nil {
		stacks = each(stacks, t.Paint)
	}
	m.Outfit(p, kit.Name, stacks...)
}

func (m *Match) kitSelector() item.Stack {
	return Icon(item.Stack{Type: item.NetherStar, Count: 1, Bound: true, Tag: "kit selector"}, m.rules.kitLines.Selector.With())
}

// offerKits equips someone who has arrived. With nothing to choose, they have the countdown to arrange their kit in.
func (m *Match) offerKits(p *Player) {
	switch len(m.rules.kits) {
	case 0:
	case 1:
		m.GiveKit(p)
	default:
		if m.IsBot(p) {
			m.Remember(p, kitKey, Pick(m, slices.DeleteFunc(slices.Clone(m.rules.kits), func(k Kit) bool { return !m.mayTake(p, k) })).Name)
		}
		p.SetHotbar(0, m.kitSelector())
		p.Tell(m.rules.kitLines.Hint.With("kit", m.KitOf(p).title()).Clickable("/kit"))
	}
}

// handOutKits ends the choosing.
func (m *Match) handOutKits() {
	for _, p := range m.Contenders() {
		if m.noteArrangement(p); len(m.rules.kits) > 1 {
			p.CloseWindow()
			m.GiveKit(p)
		}
	}
}

// chooseKit is /kit.
func (m *Match) chooseKit(p *Player, typed string) {
	kits, say := m.rules.kits, m.rules.kitLines
	i := match.Choose(len(kits), func(i int) []string { return []string{kits[i].Name, kits[i].title().String()} }, typed)
	switch {
	case len(kits) < 2:
		p.Tell(say.None.With())
	case m.state >= Active:
		p.Tell(say.TooLate.With())
	case typed == "":
		m.showKits(p)
	case i < 0:
		p.Tell(say.Unknown.With("kits", strings.Join(each(kits, func(k Kit) string { return k.Name }), ", ")))
	default:
		m.takeKit(p, kits[i])
	}
}

func (m *Match) takeKit(p *Player, k Kit) {
	if !m.mayTake(p, k) {
		p.Tell(m.rules.kitLines.NotYours.With("kit", k.title()))
		return
	}
	m.Remember(p, kitKey, k.Name)
	p.Tell(m.rules.kitLines.Chosen.With("kit", k.title()))
	p.Sound(sound.BlockNoteBlockPling, 0.6, 2)
}

func (m *Match) showKits(p *Player) {
	kits, say := m.rules.kits, m.rules.kitLines
	icons := make([]item.Stack, len(kits))
	for i, k := range kits {
		icon, state := item.Stack{Type: k.Icon, Count: 1, Glint: k.Name == m.KitOf(p).Name}, say.Choose
		if icon.Glint {
			state = say.Yours
		} else if !m.mayTake(p, k) {
			state = say.Locked
		}
		if icon.Type == item.Air && len(k.Items) > 0 {
			icon.Type = k.Items[0].Stack.Type
		} else if icon.Type == item.Air {
			icon.Type = item.Barrier
		}
		icons[i] = Icon(icon, k.title(), text.Parse(k.About), state.With())
	}
	p.OpenMenu(say.MenuTitle.With(), icons, func(i int) { m.takeKit(p, kits[i]) })
}
