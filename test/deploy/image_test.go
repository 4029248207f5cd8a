package deploy

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/compose-spec/compose-go/v2/types"
	"github.com/moby/patternmatcher"
	"github.com/moby/patternmatcher/ignorefile"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// instructions returns the Dockerfile without its comments.
func instructions(t *testing.T) string {
	return regexp.MustCompile(`(?m)^#.*\n`).ReplaceAllString(read(t, deployed(t, "Dockerfile")), "")
}

func TestTheImageHasGlibcAndItsBuildRunsGateThere(t *testing.T) {
	dockerfile := instructions(t)
	last := dockerfile[strings.LastIndex(dockerfile, "\nFROM "):]
	require.Contains(t, last, "FROM ${BASE_IMAGE}\n")
	// Of the distroless images, static has no glibc, and the debug tags have a shell.
	require.Regexp(t, `ARG BASE_IMAGE=gcr\.io/distroless/base-debian\d+:nonroot\n`, dockerfile)
	require.Regexp(t, `(?s)/gate /bin/gate\n.*\nUSER 65532:65532\n.*\nRUN \["/bin/gate", "--version"\]\n`, last)
	require.NotRegexp(t, `\nRUN [^\[]`, last, "that form needs a shell")
}

func TestGateAnswersWhatTheBuildAsksOfIt(t *testing.T) {
	out, err := exec.Command(testenv.Gate(t), "--version").CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "gate version")
}

func TestTheBuildNeedsNoBuildKit(t *testing.T) {
	require.NotRegexp(t, `(BUILD|TARGET)(PLATFORM|OS|ARCH|VARIANT)|--(mount|link|chmod|parents|exclude|network)|<<`, instructions(t))
	require.NoFileExists(t, deployed(t, "Dockerfile.dockerignore"), "only BuildKit reads it, and in place of .dockerignore")
}

func TestTheImageOwnsEachVolumeThatItWrites(t *testing.T) {
	dockerfile := instructions(t)
	for _, service := range compose(t, nil).Services {
		for _, mount := range service.Volumes {
			switch {
			case mount.Type == types.VolumeTypeBind:
				require.DirExists(t, mount.Source)
			case service.Image == ourImage && !mount.ReadOnly:
				require.Regexp(t, " /owned"+mount.Target+`\s`, dockerfile)
			}
		}
	}
}

func TestWhatOwnersCreateStaysOutOfGitAndTheBuild(t *testing.T) {
	root := testenv.Root(t)
	patterns, err := ignorefile.ReadAll(strings.NewReader(read(t, filepath.Join(root, ".dockerignore"))))
	require.NoError(t, err)
	// A repository of its own lets this run from a source archive too.
	repository := t.TempDir()
	git := func(args ...string) error {
		cmd := exec.Command(testenv.Need(t, "git"), args...)
		cmd.Dir, cmd.Env = root, []string{"GIT_DIR=" + repository, "GIT_WORK_TREE=" + root}
		return cmd.Run()
	}
	require.NoError(t, git("init"))

	for file, private := range map[string]bool{
		"deploy/backup.tar.gz":                true,
		"deploy/secrets/forwarding/secret":    true,
		"deploy/admin-token":                  true,
		"deploy/.env":                         true,
		"deploy/compose.override.yaml":        true,
		"deploy/prometheus/hosts.targets.yml": true,
		"roundhouse-20261101-120000.tar.gz":   true,
		"data/secret":                         true,
		"dist/SHA256SUMS":                     true,
		"deploy/compose.yaml":                 false,
		"deploy/dist/main.go":                 false,
		"internal/cli/secrets.go":             false,
	} {
		excluded, err := patternmatcher.MatchesOrParentMatches(file, patterns)
		require.NoError(t, err)
		require.Equal(t, private, excluded, "%s, in the build", file)
		require.Equal(t, private, git("check-ignore", "--quiet", file) == nil, "%s, in git", file)
	}
}
