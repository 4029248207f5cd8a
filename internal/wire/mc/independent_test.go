package mc

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
)

// codecJob and codecResult are what test/protocol/codec.js reads and writes.
type codecJob struct {
	Protocol int32            `json:"protocol"`
	Decode   []map[string]any `json:"decode"`
	Encode   []map[string]any `json:"encode"`
	Probes   []map[string]int `json:"probes"`

	batches []batch
	actions []actionSample
}

type codecResult struct {
	Decoded []any
	Encoded []string
	IDs     map[string]map[string]int
}

// batch is a run of a job's frames, and what they must decode to.
type batch struct {
	name     string
	from, to int
	want     string
}

func TestMinecraftProtocolAgreesOnEveryPacketAndAction(t *testing.T) {
	script := filepath.Join(testenv.Node(t), "protocol", "codec.js")
	var jobs []*codecJob
	for _, v := range versions {
		jobs = append(jobs, newCodecJob(t, v))
	}
	input, err := json.Marshal(jobs)
	require.NoError(t, err)
	var stderr bytes.Buffer
	node := exec.CommandContext(t.Context(), "node", script)
	node.Stdin, node.Stderr = bytes.NewReader(input), &stderr
	output, err := node.Output()
	require.NoError(t, err, stderr.String())
	var results []*codecResult
	require.NoError(t, json.Unmarshal(output, &results))
	require.Len(t, results, len(versions))

	for i, v := range versions {
		if results[i] == nil {
			require.True(t, v.since(v26_2), "minecraft-protocol no longer speaks %s", v)
			continue
		}
		t.Run(v.Name(), func(t *testing.T) { jobs[i].check(t, v, results[i]) })
	}
}

func newCodecJob(t *testing.T, v *Version) *codecJob {
	job, f := &codecJob{Protocol: v.Protocol}, Format{Version: v}
	add := func(name, state string, frames []byte, want string) {
		from := len(job.Decode)
		for _, frame := range split(t, frames, false) {
			job.Decode = append(job.Decode, map[string]any{"state": state, "hex": hex.EncodeToString(frame.payload)})
		}
		job.batches = append(job.batches, batch{name, from, len(job.Decode), want})
	}
	for _, s := range samples() {
		add(fmt.Sprintf("%T", s.packet), "play", AppendPacket(nil, f, s.packet), s.want.on(v))
	}
	for _, name := range v.ids().table.Entries("particle_type") {
		if kind, err := particle.Parse(name); err == nil {
			add(name, "play", AppendPacket(nil, f, &Particles{Particle: particle.Particle{Type: kind}}), `[{packet: world_particles}]`)
		}
	}
	add("greeting", "configuration", AppendGreeting(nil, f), `[{packet: custom_payload, channel: "minecraft:brand"},
		{packet: feature_flags, features: ["minecraft:vanilla"]}, {packet: cookie_request, cookie: "roundhouse:probe"}, {packet: select_known_packs}]`)
	registries := strings.Repeat("{packet: registry_data}, ", len(v.ids().table.Synced()))
	for _, core := range []bool{false, true} {
		add("registries", "configuration", Registries(f, KnownPacks{core}), "["+registries+"{packet: tags}, {packet: finish_configuration}]")
	}
	for state, name := range map[State]string{Configuration: "configuration", Play: "play"} {
		add("keep-alive", name, AppendMessage(nil, f, &KeepAlive{State: state, Number: 9}), `[{packet: keep_alive, keepAliveId: 9}]`)
		add("disconnect", name, AppendMessage(nil, f, &Disconnect{state, hi}), `[{reason: {text: hi}}]`)
	}
	add("success", "login", AppendMessage(nil, f, &LoginSuccess{Profile: ana}), `[{packet: success, uuid: `+wantID+`, username: ana}]`)

	for _, a := range actionSamples() {
		if v.since(a.from) && (a.before == 0 || !v.since(a.before)) {
			job.actions = append(job.actions, a)
			job.Encode = append(job.Encode, map[string]any{"name": a.name, "params": parseYAML(t, a.params)})
		}
	}
	for _, p := range probes {
		job.Probes = append(job.Probes, map[string]int{"x": p.X, "y": p.Y, "z": p.Z})
	}
	return job
}

var idReference = regexp.MustCompile(`\$(\w+)\.([\w.]+)`)

func (job *codecJob) check(t *testing.T, v *Version, result *codecResult) {
	for _, b := range job.batches {
		want := idReference.ReplaceAllStringFunc(b.want, func(reference string) string {
			parts := idReference.FindStringSubmatch(reference)
			id, ok := result.IDs[parts[1]][parts[2]]
			require.True(t, ok, "minecraft-data has no %s", reference)
			return strconv.Itoa(id)
		})
		compare(t, b.name, parseYAML(t, want), result.Decoded[b.from:b.to])
	}
	for i, a := range job.actions {
		packet, err := hex.DecodeString(result.Encoded[i])
		require.NoError(t, err)
		require.NotEmpty(t, packet, "minecraft-protocol has no packet %s", a.name)
		action, err := DecodeAction(v, split(t, AppendFrame(nil, packet, false), false)[0])
		assert.NoError(t, err, a.name)
		assert.Equal(t, a.want, action, a.name)
	}
}

func parseYAML(t *testing.T, source string) (value any) {
	asJSON, err := yaml.YAMLToJSON([]byte(strings.Join(strings.Fields(source), " ")))
	require.NoError(t, err, source)
	require.NoError(t, json.Unmarshal(asJSON, &value))
	return value
}

// compare checks that got holds all that want does.
func compare(t *testing.T, path string, want, got any) {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		if assert.NotNil(t, fields, "%s is %v", path, got) && assert.Nil(t, fields["error"], path) {
			for key := range want {
				compare(t, path+"."+key, want[key], fields[key])
			}
		}
	case []any:
		list, _ := got.([]any)
		if assert.Len(t, list, len(want), path) {
			for i := range want {
				compare(t, fmt.Sprintf("%s[%d]", path, i), want[i], list[i])
			}
		}
	case float64:
		assert.InDelta(t, want, got, 0.001, "%s is %v", path, got)
	default:
		assert.Equal(t, want, got, path)
	}
}

// split reads all frames of a stream.
func split(t testing.TB, stream []byte, compressed bool) (frames []Frame) {
	c := NewConn(bytes.NewBuffer(stream), ServerLimits)
	c.threshold = map[bool]int{false: Uncompressed, true: CompressionThreshold}[compressed]
	for {
		f, err := c.ReadFrame()
		if errors.Is(err, io.EOF) {
			return frames
		}
		require.NoError(t, err)
		f.Raw, f.payload = bytes.Clone(f.Raw), bytes.Clone(f.payload)
		frames = append(frames, f)
	}
}
