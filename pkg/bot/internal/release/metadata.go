package release

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
)

// Field is one synchronised value of an entity.
type Field struct{ Name, Serializer string }

// serializers returns the names of a release's metadata serializers, by id.
func serializers(v Version) []string {
	from := func(since Version, names string) string {
		if v < since {
			return " "
		}
		return " " + names + " "
	}
	list := strings.Fields(`byte int long float string text opt_text stack bool rotations pos opt_pos
		direction opt_uuid block opt_block nbt particle particles villager opt_int pose cat` +
		from(V26_1, "cat_sound") + from(V1_21_5, "cow") + from(V26_1, "cow_sound") + "wolf" +
		from(V1_21_5, "wolf_sound") + "frog" + from(V1_21_5, "pig") + from(V26_1, "pig_sound") +
		from(V1_21_5, "chicken") + from(V26_1, "chicken_sound") + from(V1_21_11, "nautilus") +
		"opt_global_pos painting sniffer armadillo" + from(V1_21_9, "golem weathering") +
		"vector quaternion" + from(V1_21_9, "profile") + from(V1_21_11, "arm"))
	if v >= V1_21_9 {
		list = slices.DeleteFunc(list, func(s string) bool { return s == "nbt" })
	}
	return list
}

// entityFields lists each entity's metadata by index. The keys "entity",
// "living" and "mob" hold what the unlisted ones are known to have.
func entityFields(v Version) map[string][]Field {
	const (
		base    = "flags:byte air:int name:opt_text name_visible:bool silent:bool no_gravity:bool pose:pose frozen:int "
		living  = base + "hands:byte health:float swirls:particles ambient:bool arrows:int stingers:int bed:opt_pos "
		mob     = living + "mob_flags:byte "
		zombie  = mob + "baby:bool kind:int drowning:bool "
		arrow   = base + "arrow_flags:byte pierce:byte in_ground:bool "
		thrown  = base + "item:stack"
		display = base + `delay:int duration:int glide:int offset:vector scale:vector left:quaternion right:quaternion
			billboard:byte brightness:int range:float shadow:float shade:float width:float height:float glow:int `
	)
	player := "absorption:float score:int skin:byte arm:byte left:nbt right:nbt"
	if v >= V1_21_9 {
		player = "arm:byte skin:byte absorption:float score:int left:opt_int right:opt_int"
	}
	if v >= V1_21_11 {
		player = strings.Replace(player, "arm:byte", "arm:arm", 1)
	}
	all := map[string][]Field{}
	for types, spec := range map[string]string{
		"entity": base, "living": living, "mob": mob,
		"player":      living + player,
		"armor_stand": living + "stand:byte" + strings.Repeat(" limb:rotations", 6),
		"mannequin":   living + "arm:" + map[bool]string{false: "byte", true: "arm"}[v >= V1_21_11] + " skin:byte",
		"enderman":    mob + "carried:opt_block creepy:bool stared_at:bool",

		"zombie husk drowned zombified_piglin":                                                  zombie,
		"item snowball egg ender_pearl potion splash_potion lingering_potion experience_bottle": thrown,

		"arrow":           arrow + "color:int",
		"fishing_bobber":  base + "hooked:int biting:bool",
		"spectral_arrow":  arrow,
		"firework_rocket": thrown + " shooter:opt_int angled:bool",
		"tnt":             base + "fuse:int block:block",
		"interaction":     base + "width:float height:float response:bool",
		"item_display":    display + "item:stack transform:byte",
		"block_display":   display + "block:block",
		"text_display":    display + "name:text line_width:int background:int opacity:byte style:byte",
	} {
		var fields []Field
		for _, f := range strings.Fields(spec) {
			name, serializer, _ := strings.Cut(f, ":")
			fields = append(fields, Field{name, serializer})
		}
		for _, t := range strings.Fields(types) {
			all[t] = fields
		}
	}
	return all
}

// Fields returns the metadata of an entity type, by index.
func (rel *Release) Fields(entity string, living bool) []Field {
	if fields, ok := rel.fields[entity]; ok {
		return fields
	}
	if living {
		return rel.fields["mob"]
	}
	return rel.fields["entity"]
}

// Metadata reads an entity's changed values and passes each to set: an int, a
// float64, a bool, a text.Text, an item.Stack or nil. With no fields, as for an
// entity that the client does not have, it only decodes them.
func (g *Registries) Metadata(r *wire.Reader, fields []Field, set func(name string, value any)) {
	for index := r.Byte(); index != 0xff; index = r.Byte() {
		serializer := g.serializers[r.Index("metadata serializer", len(g.serializers))]
		if fields == nil {
			g.value(r, serializer)
			continue
		}
		f := fields[wire.InRange("metadata index", index, len(fields))]
		if f.Serializer != serializer {
			wire.Failf("metadata index %d (%s) takes the serializer %s, not %s", index, f.Name, f.Serializer, serializer)
		}
		set(f.Name, g.value(r, serializer))
	}
}

func (g *Registries) value(r *wire.Reader, serializer string) any {
	if inner, ok := strings.CutPrefix(serializer, "opt_"); ok {
		if inner != "int" && inner != "block" && !r.Bool() { // Those two use 0 for none.
			return nil
		}
		serializer = inner
	}
	switch serializer {
	case "byte":
		return r.Byte()
	case "int":
		return r.VarInt()
	case "pose":
		return r.Index("pose", 18)
	case "arm":
		return r.Index("arm", 2)
	case "float":
		return r.Float()
	case "bool":
		return r.Bool()
	case "text":
		return g.Text(r)
	case "stack":
		return g.Stack(r)
	case "block":
		g.Block(r.VarInt())
	case "pos":
		r.Pos()
	case "nbt":
		r.NBT()
	case "vector", "rotations":
		r.FloatVec()
	case "quaternion":
		r.FloatVec()
		r.Float()
	case "particles":
		for range r.Count() {
			g.Particle(r)
		}
	default:
		wire.Failf("this client has no decoder for the metadata serializer %s", serializer)
	}
	return nil
}
