package journal

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var (
	paceKey  = config.Define("games.tape.pace", 1)
	ana, ben = uuid.UUID{1}, uuid.UUID{2}
)

// tape is a game whose state is its pace, and how many inputs it has had.
type tape struct {
	version string
	floor   block.State
	pace    int
	fragile bool
}

func (g tape) Info() match.Info         { return match.Info{Name: "tape", Version: "1" + g.version} }
func (tape) Sections() []config.Section { return []config.Section{paceKey} }
func (tape) Limits() match.Limits       { return match.Limits{} }
func (tape) Arenas() []string           { return []string{"loft", "cellar"} }

func (g tape) Modes() []match.Mode { return []match.Mode{{Name: setup.Mode, Enabled: true, Rules: g}} }

func (g tape) Load(cfg *config.Config) (match.Rules, error) {
	g.pace = paceKey.In(cfg)
	return g, nil
}

func (g tape) Maps(arena string) []*world.Map {
	if g.floor == block.Air {
		return nil
	}
	b := world.NewBuilder(arena, world.Day)
	b.Set(geom.Pos{}, g.floor)
	return []*world.Map{b.Build()}
}

func (g tape) Start(match.Setup) match.Runner { return &reel{tape: g} }

type reel struct {
	tape
	inputs []match.Input
}

func (r *reel) State() match.State         { return match.Active }
func (r *reel) Out(uuid.UUID) bool         { return false }
func (r *reel) Team(uuid.UUID) *match.Team { return nil }
func (r *reel) Done() bool                 { return false }
func (r *reel) Clock() int                 { return len(r.inputs) }
func (r *reel) Hash() uint64               { return r.Format1Hash() + 1000 }
func (r *reel) Format1Hash() uint64        { return uint64(r.pace * len(r.inputs)) }

func (r *reel) Step(inputs []match.Input) []match.Event {
	if r.fragile {
		panic("snapped")
	}
	r.inputs = append(r.inputs, inputs...)
	return nil
}

// fill gives every field a value of its own.
func fill(v reflect.Value, n *int) {
	switch *n++; {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), n)
		}
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprint("é", *n))
	case v.CanInt():
		v.SetInt(int64(-1000 * *n))
	case v.CanUint():
		v.SetUint(uint64(*n))
	case v.CanFloat():
		v.SetFloat(float64(*n) / 7)
	}
}

// everyInput has one of each kind.
func everyInput() (inputs []match.Input) {
	for _, blank := range kinds {
		v := reflect.New(reflect.TypeOf(blank)).Elem()
		fill(v, new(int))
		in := match.Input{Player: ben, Action: v.Interface()}
		if join, ok := in.Action.(match.Join); ok {
			join.Profile.ID, join.Profile.Properties = ben, []mc.Property{{Name: "textures", Value: "skin", Signature: "signed"}}
			in.Action = join
		}
		inputs = append(inputs, in)
	}
	return inputs
}

func bind(t testing.TB, g tape, yaml string) *Rulebook {
	cfg, err := config.Parse("config.yml", []byte(yaml), paceKey, config.Admins)
	require.NoError(t, err)
	book, err := Bind(g, cfg)
	require.NoError(t, err)
	return book
}

var setup = match.Setup{Match: "m7", Round: 7, Mode: "doubles", Seed: 1<<63 + 1, Private: true, Seats: []match.Seat{{ID: ana, Name: "ana", Bot: true, Party: "t1", Team: 3}}}

// record plays one input a tick.
func record(book *Rulebook, inputs []match.Input) (frames [][]byte) {
	r := book.Record(setup, func(frame []byte) { frames = append(frames, frame) })
	for i := range inputs {
		r.Step(inputs[i : i+1])
	}
	r.Flush()
	return frames
}

func play(book *Rulebook, frames ...[]byte) ([]match.Input, error) {
	j, err := Parse(bytes.Join(frames, nil))
	if err != nil {
		return nil, err
	}
	r, err := book.Rerun(j)
	if err != nil {
		return nil, err
	}
	err = r.Finish()
	return r.Runner.(*reel).inputs, err
}

func TestEveryFieldOfEveryInputComesBack(t *testing.T) {
	book := bind(t, tape{}, "")
	inputs := slices.Concat(everyInput(), everyInput())
	played, err := play(book, record(book, inputs)...)
	require.NoError(t, err)
	require.Equal(t, inputs, played)
}

func TestEveryActionButChatIsRecorded(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../wire/mc/action.go", nil, 0)
	require.NoError(t, err)
	var missing []string
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == "action" {
			name := fmt.Sprint("mc.", f.Recv.List[0].Type)
			if !slices.ContainsFunc(kinds, func(blank any) bool { return fmt.Sprintf("%T", blank) == name }) {
				missing = append(missing, name)
			}
		}
	}
	require.ElementsMatch(t, []string{"mc.Say", "mc.Complete"}, missing)
}

func TestChatSpectatorsAndOtherSettingsAreLeftOut(t *testing.T) {
	frames := record(bind(t, tape{}, "admins: [private] # private"), []match.Input{
		{Player: ana, Action: mc.Say{Text: "private"}},
		{Player: ana, Action: match.Join{Profile: mc.Profile{Properties: []mc.Property{{Name: "token", Value: "private"}}}}},
		{Player: ben, Action: match.Join{Profile: mc.Profile{Name: "private"}, Spectator: true}},
	})
	data := bytes.Join(frames, nil)
	require.NotContains(t, string(data), "private")
	j, err := Parse(data)
	require.NoError(t, err)
	require.Equal(t, "games:\n  tape:\n    pace: 1\n", j.Config)
}

func TestAJournalOfEachFormatOpensAndGoesOnInThatFormat(t *testing.T) {
	for format := range formatVersion {
		data, err := os.ReadFile(fmt.Sprintf("testdata/format-%d.journal", format+1))
		require.NoError(t, err)
		require.EqualValues(t, format+1, data[len(magic)])
		requireSample(t, data)

		book := bind(t, tape{}, "")
		r := rerun(t, book, data).Continue(func(frame []byte) { data = append(data, frame...) })
		r.Step(everyInput()[:1])
		r.Flush()
		played, err := play(book, data)
		require.NoError(t, err)
		require.Len(t, played, 27)
	}
}

func requireSample(t *testing.T, data []byte) {
	j, err := Parse(data)
	require.NoError(t, err)
	want := setup
	if want.Arena = "cellar"; j.format == 1 {
		want.Mode, want.Seats = "", []match.Seat{{ID: ana, Name: "ana", Bot: true}}
	}
	require.Equal(t, Header{Game: "tape", Version: "1", Setup: want, Config: "games:\n  tape:\n    pace: 3\n"}, j.Header)
	played, err := play(bind(t, tape{}, ""), data)
	require.NoError(t, err)
	inputs := everyInput()[:26]
	if reserve := inputs[0].Action.(match.Reserve); j.format == 1 {
		reserve.Party, reserve.Team = "", 0
		inputs[0].Action = reserve
	}
	join := inputs[1].Action.(match.Join)
	join.Unseen = false // as in every sample
	inputs[1].Action = join
	require.Equal(t, inputs, played)
}

func TestAMatchIsRunAgainUnderTheConfigThatItBeganWith(t *testing.T) {
	frames := record(bind(t, tape{}, "games: {tape: {pace: 3}}"), everyInput())
	reloaded := bind(t, tape{}, "games: {tape: {pace: 4}}")
	_, err := play(reloaded, frames...)
	require.NoError(t, err)
	require.Equal(t, 4, reloaded.Rules.(tape).pace)
}

func TestWhatStandsInTheWayOfARerunIsNamed(t *testing.T) {
	stone := tape{floor: block.Stone}
	book := bind(t, stone, "")
	frames := record(book, slices.Repeat(everyInput(), 2))
	whole := bytes.Join(frames, nil)
	changed := func(at int) []byte { data := slices.Clone(whole); data[at]++; return data }
	refused := func(want error, book *Rulebook, frames ...[]byte) {
		t.Helper()
		_, err := play(book, frames...)
		require.ErrorIs(t, err, want)
	}
	refused(ErrOtherRules, bind(t, tape{version: ".1"}, ""), whole)
	refused(ErrOtherRules, book, changed(len(magic)))
	refused(ErrOtherMap, bind(t, tape{floor: block.Dirt}, ""), whole)
	refused(ErrGap, book, frames[0], frames[1], frames[3])
	refused(ErrGap, book, frames[0], frames[1], frames[1])
	refused(ErrDamaged, book, whole[:len(whole)-1])
	refused(ErrDamaged, book, changed(len(whole)-9))
	refused(ErrDamaged, book)
	refused(ErrMismatch, book, frames[0], record(bind(t, stone, "games: {tape: {pace: 2}}"), everyInput())[1])
	refused(ErrCrashed, bind(t, tape{floor: block.Stone, fragile: true}, ""), whole)
}

// The frames are made here, since no fuzzer would get past their checksums.
func FuzzJournal(f *testing.F) {
	book := bind(f, tape{}, "")
	frames := record(book, everyInput())
	header, _ := unframe(frames[0][len(magic)+1:])
	for _, frame := range frames[1:] {
		batch, _ := unframe(frame)
		f.Add(header, append([]byte{0}, batch[1:]...))
	}
	f.Fuzz(func(t *testing.T, header, batch []byte) {
		start := []byte{magic[0], magic[1], magic[2], formatVersion}
		_, _ = Parse(append(start, batch...))
		data := appendFrame(appendFrame(start, header), batch)
		j, err := Parse(data)
		if err != nil {
			return
		}
		require.Equal(t, data, bytes.Join(j.Frames(), nil))
		r, err := book.Rerun(j)
		for err == nil {
			_, err = r.Step()
		}
		require.NotErrorIs(t, err, ErrCrashed)
		if errors.Is(err, io.EOF) {
			require.Equal(t, j.Ticks(), r.Tick())
		}
	})
}
