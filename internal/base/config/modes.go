package config

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// MaxModes is the most modes that a game may have, which is what a menu holds.
const MaxModes = 27

// ModeName is what a mode may be called.
var ModeName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,31}$`)

// Offer says whether, where and in which modes a game is played. Its keys give
// way to any of the same name that another section at its path has.
type Offer struct {
	Enabled bool     `doc:"Whether players are offered it. Matches under way play on."`
	Maps    []string `doc:"The maps that it is played on, which may include built-in. Without any: all that fit."`
	Modes   modeList `doc:"Modes by name, each with a title, an icon and any of the game's keys. They add to the game's own. The first is the default."`
}

// Label is how a mode is shown.
type Label struct {
	Title string    `doc:"What players call the mode." max:"48"`
	Icon  item.Type `doc:"The item that stands for it in the menu."`
}

// BuiltInMode is a mode that a game has without any config.
type BuiltInMode struct {
	Name string
	Label
	// Change is given a pointer to the value of each of the game's sections, as the file left it.
	Change func(value any)
}

// Mode is one way to play a game.
type Mode struct {
	Name string
	Label
	// Config is the whole config, with the game's keys as they are in this mode.
	Config *Config
}

// DefineOffer names the section of a game that lets the file give it modes. A
// mode overrides the keys of every section at the same path.
func DefineOffer(path string, builtIn []BuiltInMode) *Key[Offer] {
	return Define(path, Offer{Enabled: true, Modes: modeList{builtIn: builtIn}})
}

// Modes returns a game's modes: the built-in ones, and then those that the file
// adds. sections are the game's, and stand in for a nil cfg.
func Modes(cfg *Config, offer *Key[Offer], sections ...Section) []Mode {
	if cfg == nil || cfg.offerAt(offer.path) == nil {
		cfg = defaults(sections)
	}
	return cfg.modes(offer.path, newDecoder(&node{})) // Parse has reported the faults.
}

// modeList keeps the file's modes unread until the keys that they override are known.
type modeList struct {
	builtIn []BuiltInMode
	given   *node
}

// UnmarshalConfig makes the list a single key. The decoder fills it without asking.
func (*modeList) UnmarshalConfig(func(any) error) error { return nil }

func (c *Config) offerAt(path string) *Offer {
	for _, s := range c.sections {
		if offer, ok := c.values[s].(*Offer); ok && s.Path() == path {
			return offer
		}
	}
	return nil
}

// addOffer gives a game's place the keys of its Offer that are still free.
func (c *Config) addOffer(game *place, path string, offer *Offer) {
	for _, key := range layoutOf(reflect.ValueOf(offer).Elem(), rules{}).children {
		if game.find(key.name) != nil {
			continue
		}
		if key.name == "modes" {
			key.modes = &modesPlace{c, path}
		}
		game.children = append(game.children, key)
	}
}

// readModes reports what is wrong with the modes of every game.
func (c *Config) readModes(d *decoder) {
	for _, s := range c.sections {
		if _, ok := c.values[s].(*Offer); ok {
			c.modes(s.Path(), d)
		}
	}
}

func (c *Config) modes(game string, d *decoder) (modes []Mode) {
	// What is wrong with the game would be said again of each mode.
	sound := !slices.ContainsFunc(d.errs, func(e Error) bool { return within(e.Path, game) })
	for _, listed := range c.offerAt(game).Modes.list(d, join(game, "modes")) {
		mode, keys := c.startMode(game, listed.BuiltInMode)
		if listed.given != nil {
			d.group(keys, listed.given, mode.Config.modePath)
		}
		for _, s := range mode.Config.sections {
			if sound && s.Path() == game {
				d.validate(reflect.ValueOf(mode.Config.values[s]).Elem(), mode.Config.modePath)
			}
		}
		modes = append(modes, *mode)
	}
	return modes
}

type listedMode struct {
	BuiltInMode
	given *node // nil if the file does not name it
}

func (l modeList) list(d *decoder, path string) (all []listedMode) {
	for _, mode := range l.builtIn {
		all = append(all, listedMode{BuiltInMode: mode})
	}
	if l.given == nil {
		return all
	}
	if l.given.kind != mapNode && l.given.kind != nullNode {
		d.refuse(l.given, path, "expected modes by name (such as %q), not %s", "doubles: {team-size: 2}", l.given)
	}
	for _, e := range l.given.entries {
		switch i := slices.IndexFunc(all, func(m listedMode) bool { return m.Name == e.key }); {
		case i >= 0:
			all[i].given = e.value
		case !ModeName.MatchString(e.key):
			d.errs.add(e.line, join(path, e.key), "a mode's name must be up to 32 lower-case letters, digits, - and _; what players see goes in its title")
		case len(all) == MaxModes:
			d.errs.add(e.line, join(path, e.key), "a game has at most %d modes", MaxModes)
			return all
		default:
			all = append(all, listedMode{BuiltInMode{Name: e.key}, e.value})
		}
	}
	return all
}

// startMode returns a mode as it is before the file's keys for it are read, and where those go.
func (c *Config) startMode(game string, from BuiltInMode) (*Mode, *place) {
	mode := &Mode{Name: from.Name, Label: from.Label, Config: &Config{
		file: c.file, source: c.source, sections: c.sections, values: map[Section]any{}, refused: c.refused, keyed: c.keyed, warnings: c.warnings,
		gamePath: game, modePath: game + ".modes." + from.Name,
	}}
	if mode.Title == "" && from.Name != "" {
		mode.Title = strings.ToUpper(from.Name[:1]) + strings.NewReplacer("-", " ", "_", " ").Replace(from.Name[1:])
	}
	own := &Config{values: map[Section]any{}}
	for _, s := range c.sections {
		if mode.Config.values[s] = c.values[s]; s.Path() == game {
			own.sections, own.values[s] = append(own.sections, s), s.fresh().Addr().Interface()
		}
	}
	keys := own.layout().at(game) // while they are the defaults, which say what placeholders a line may have
	for s, value := range own.values {
		reflect.ValueOf(value).Elem().Set(clone(reflect.ValueOf(c.values[s]).Elem()))
		if mode.Config.values[s] = value; from.Change != nil {
			from.Change(value)
		}
	}
	label := layoutOf(reflect.ValueOf(&mode.Label).Elem(), rules{}).children
	label = slices.DeleteFunc(label, func(p *place) bool { return keys.find(p.name) != nil })
	keys.children = append(label, slices.DeleteFunc(keys.children, func(p *place) bool { return p.modes != nil })...)
	return mode, keys
}

// modesPlace is the key that holds a game's modes.
type modesPlace struct {
	config *Config
	game   string
}

// keys returns those that any mode may have.
func (p *modesPlace) keys() *place {
	_, keys := p.config.startMode(p.game, BuiltInMode{})
	return keys
}

// plain gives each mode the keys in which it differs from its game, or from what it is without the file.
func (p *modesPlace) plain() object {
	all, d := object{}, newDecoder(&node{})
	for _, listed := range p.config.offerAt(p.game).Modes.list(d, "") {
		_, builtIn := p.config.startMode(p.game, listed.BuiltInMode)
		_, keys := p.config.startMode(p.game, listed.BuiltInMode)
		if listed.given != nil {
			d.group(keys, listed.given, "")
		}
		all = append(all, member{listed.Name, keys.differences(p.keys(), builtIn)})
	}
	return all
}

// differences returns the keys whose values are not the same in a and b, which have p's shape.
func (p *place) differences(a, b *place) object {
	o := object{}
	for i, c := range p.children {
		if len(c.fields) == 0 {
			if below := c.differences(a.children[i], b.children[i]); len(below) > 0 {
				o = append(o, member{c.name, below})
			}
		} else if value := c.plain(); !reflect.DeepEqual(value, a.children[i].plain()) || !reflect.DeepEqual(value, b.children[i].plain()) {
			o = append(o, member{c.name, value})
		}
	}
	return o
}
