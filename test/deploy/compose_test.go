package deploy

import (
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/compose-spec/compose-go/v2/loader"
	"github.com/compose-spec/compose-go/v2/types"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// compose loads the file as `docker compose` does, with only these variables.
func compose(t *testing.T, variables types.Mapping, overrides ...string) *types.Project {
	t.Helper()
	files := []string{deployed(t, "compose.yaml")}
	for _, name := range overrides {
		files = append(files, deployed(t, name))
	}
	project, err := loader.LoadWithContext(t.Context(), types.ConfigDetails{
		WorkingDir:  deployed(t),
		ConfigFiles: types.ToConfigFiles(files),
		Environment: variables,
	})
	require.NoError(t, err)
	return project
}

func TestOnlyTheGamePortIsPublic(t *testing.T) {
	var public []string
	for name, service := range compose(t, nil).Services {
		for _, port := range service.Ports {
			if port.HostIP != "127.0.0.1" {
				public = append(public, name+":"+port.Published)
			}
		}
	}
	require.Equal(t, []string{"proxy:25565"}, public)
}

func TestPlayersNeedAnAccountAndNoPasswordIsWrittenDown(t *testing.T) {
	project := compose(t, nil)
	require.Equal(t, "false", *project.Services["proxy"].Environment["ROUNDHOUSE_OFFLINE"])
	secret := regexp.MustCompile(`(PASSWORD|SECRET|TOKEN)$`)
	for _, service := range project.Services {
		for variable, value := range service.Environment {
			require.NotRegexp(t, secret, variable)
			require.NotContains(t, *value, "@", "%s holds a login", variable)
		}
	}
}

func TestEveryServerIsCheckedAndRestarted(t *testing.T) {
	for name, service := range compose(t, nil).Services {
		if name != "secrets" {
			require.NotEmpty(t, service.HealthCheck.Test, name)
			require.Equal(t, types.RestartPolicyUnlessStopped, service.Restart, name)
		}
	}
}

func TestEveryImageIsPinnedAndCanBeReplaced(t *testing.T) {
	images := func(project *types.Project) (all []string) {
		for _, service := range project.Services {
			all = append(all, service.Image)
		}
		for argument, image := range project.Services["secrets"].Build.Args {
			all = append(all, *image)
			require.Contains(t, read(t, deployed(t, "Dockerfile")), "ARG "+argument+"=")
		}
		return all
	}
	for _, image := range images(compose(t, nil)) {
		require.Regexp(t, `(:local|:v?\d+\.\d+.*|-debian\d+:nonroot)$`, image)
	}
	mine := types.Mapping{}
	for _, name := range []string{"ROUNDHOUSE", "GO", "GATE", "BASE", "REDIS", "PROMETHEUS", "GRAFANA"} {
		mine[name+"_IMAGE"] = "mine"
	}
	for _, image := range images(compose(t, mine)) {
		require.Equal(t, "mine", image)
	}
}

func TestNoServiceAsksForALimitThatTheEngineMayNotHave(t *testing.T) {
	for name, service := range compose(t, nil).Services {
		require.Empty(t, service.Ulimits, name)
	}
}

func TestARemovedContainerLeavesNoVolume(t *testing.T) {
	require.NotContains(t, instructions(t), "VOLUME")
	for name, service := range compose(t, nil).Services {
		for _, mount := range service.Volumes {
			require.NotEmpty(t, mount.Source, "%s has an anonymous volume at %s", name, mount.Target)
		}
	}
}

func TestShardsSpoolTheirJournalsToADisk(t *testing.T) {
	shard := compose(t, nil).Services["gamesrv"]
	require.NotNil(t, shard.Environment["TMPDIR"])
	require.True(t, slices.ContainsFunc(shard.Volumes, func(mount types.ServiceVolumeConfig) bool {
		return mount.Target == *shard.Environment["TMPDIR"] && mount.Type == types.VolumeTypeVolume && !mount.ReadOnly
	}))
}

// A port with no address is published on IPv6 too, and relayed from the bridge's
// own address if the network has only IPv4.
func TestIPv6IsPublishedOnlyOnANetworkThatHasIt(t *testing.T) {
	addresses := func(project *types.Project) (all []string) {
		for _, port := range project.Services["proxy"].Ports {
			all = append(all, net.JoinHostPort(port.HostIP, port.Published))
		}
		return all
	}
	require.Equal(t, []string{"0.0.0.0:25565"}, addresses(compose(t, nil)))
	require.Equal(t, []string{"127.0.0.1:25570"}, addresses(compose(t, types.Mapping{"GAME_PORT": "127.0.0.1:25570"})))

	both := compose(t, nil, "compose.ipv6.yaml")
	require.ElementsMatch(t, []string{"0.0.0.0:25565", "[::]:25565"}, addresses(both))
	require.Equal(t, new(true), both.Networks["default"].EnableIPv6)
}

func TestGrafanaFetchesNothingByItself(t *testing.T) {
	environment := compose(t, nil).Services["grafana"].Environment
	for variable, value := range map[string]string{
		"GF_ANALYTICS_REPORTING_ENABLED":           "false",
		"GF_ANALYTICS_CHECK_FOR_UPDATES":           "false",
		"GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES":    "false",
		"GF_PLUGINS_PREINSTALL_DISABLED":           "true",
		"GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED": "true",
	} {
		require.Equal(t, &value, environment[variable], variable)
	}
}

func TestAStopWaitsLongerThanAnyMatch(t *testing.T) {
	t.Parallel()
	check := harness.Start(t, nil, "check", "--print", deployed(t, "config", "config.yml"))
	require.Zero(t, check.Wait(), check.Output())
	limits := regexp.MustCompile(`(?m)^ +(?:time-limit|drain-timeout): (\S+)`).FindAllStringSubmatch(check.Output(), -1)
	require.Greater(t, len(limits), 1)

	const arrivalAndResult = 2 * time.Minute
	services := compose(t, nil).Services
	for _, found := range limits {
		limit, err := time.ParseDuration(found[1])
		require.NoError(t, err)
		for _, name := range []string{"gamesrv", "proxy"} {
			require.Greater(t, time.Duration(*services[name].StopGracePeriod), limit+arrivalAndResult, name)
		}
	}
}

func TestPromtoolAcceptsTheConfigAndTheAlertsFireAsTested(t *testing.T) {
	t.Parallel()
	dir := deployed(t, "prometheus")
	for _, args := range [][]string{{"check", "config", "prometheus.yml"}, {"test", "rules", "alerts_test.yml"}} {
		cmd := exec.Command(testenv.Need(t, "promtool"), args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	tests, manual := read(t, filepath.Join(dir, "alerts_test.yml")), read(t, filepath.Join(testenv.Root(t), "docs", "monitoring.md"))
	for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(read(t, filepath.Join(dir, "alerts.yml")), -1) {
		require.Contains(t, tests, "alertname: "+alert[1])
		require.Contains(t, manual, "`"+alert[1]+"`")
	}
}
