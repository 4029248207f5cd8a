package deploy

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/compose-spec/compose-go/v2/types"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const ourImage = "roundhouse:local"

// stack stands in for the Docker engine. It gives each volume a folder and each
// port an address on loopback, and otherwise runs what the compose file says.
type stack struct {
	t       *testing.T
	project *types.Project
	// folders holds each mount's folder, by its source.
	folders    map[string]string
	containers map[string][]*container
}

type container struct {
	*stack
	service types.ServiceConfig
	ports   map[string]string
	process *harness.Process // nil unless it runs our image
}

func newStack(t *testing.T, project *types.Project) *stack {
	s := &stack{t: t, project: project, folders: map[string]string{}, containers: map[string][]*container{}}
	for name, service := range project.Services {
		for range service.GetScale() {
			s.containers[name] = append(s.containers[name], &container{stack: s, service: service, ports: map[string]string{}})
		}
		for _, mount := range service.Volumes {
			if s.folders[mount.Source] == "" {
				s.folders[mount.Source] = t.TempDir()
			}
		}
	}
	return s
}

func (s *stack) one(service string) *container {
	require.NotEmpty(s.t, s.containers[service], "there is no service called %s", service)
	return s.containers[service][0]
}

// address is where a port of the container is on this machine.
func (c *container) address(port any) string {
	key := fmt.Sprint(port)
	if c.ports[key] == "" {
		c.ports[key] = testenv.FreeAddr(c.t)
	}
	return c.ports[key]
}

// path is where a file of the container is on this machine. It must be on a mount.
func (c *container) path(inside string) string {
	for _, mount := range c.service.Volumes {
		if inside == mount.Target || strings.HasPrefix(inside, mount.Target+"/") {
			return c.folders[mount.Source] + strings.TrimPrefix(inside, mount.Target)
		}
	}
	c.t.Fatalf("%s uses %s, which it does not mount", c.service.Name, inside)
	return ""
}

var (
	aPath       = regexp.MustCompile(`(^|[ =])(/[\w./-]+)`)
	aListener   = regexp.MustCompile(`(^|=):(\d+)$`)
	aRedisPort  = regexp.MustCompile(`(port |-p )(\d+)`)
	aServiceURL = regexp.MustCompile(`(://)(\w+:\d+)`)
)

// outside translates the paths and addresses in an argument or a variable.
func (c *container) outside(s string) string {
	replace := func(re *regexp.Regexp, with func(string) string) {
		s = re.ReplaceAllStringFunc(s, func(found string) string {
			parts := re.FindStringSubmatch(found)
			return parts[1] + with(parts[2])
		})
	}
	replace(aListener, func(port string) string { return c.address(port) })
	replace(aRedisPort, func(port string) string { return portOf(c.address(port)) })
	replace(aServiceURL, func(target string) string {
		service, port, _ := strings.Cut(target, ":")
		return c.one(service).address(port)
	})
	replace(aPath, c.path)
	return strings.ReplaceAll(s, "0.0.0.0", "127.0.0.1")
}

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

func (c *container) arguments(words []string) (args []string) {
	for i := 0; i < len(words); i++ {
		if words[i] != "--gate" {
			args = append(args, c.outside(words[i]))
			continue
		}
		i++
		require.Contains(c.t, read(c.t, deployed(c.t, "Dockerfile")), "COPY --from=gate /gate "+words[i]+"\n")
		if os.Getenv("ROUNDHOUSE_GATE") != "" { // Otherwise the built-in proxy is the door.
			args = append(args, "--gate", testenv.Gate(c.t))
		}
	}
	return args
}

// exec runs our binary with the container's environment.
func (c *container) exec(words ...string) *harness.Process {
	var env []string
	for name, value := range c.service.Environment {
		env = append(env, name+"="+c.outside(*value))
	}
	return harness.Start(c.t, env, c.arguments(words)...)
}

// healthy runs the container's own health check.
func (c *container) healthy() bool {
	check := c.service.HealthCheck.Test
	if c.process == nil {
		require.Equal(c.t, "CMD-SHELL", check[0])
		return exec.Command("sh", "-c", c.outside(check[1])).Run() == nil
	}
	require.Equal(c.t, []string{"CMD", "roundhouse"}, []string(check[:2]), "our image has no shell")
	return c.exec(check[2:]...).Wait() == 0
}

// up starts a service after those that it depends on.
func (s *stack) up(name string) {
	for other, dependency := range s.project.Services[name].DependsOn {
		s.up(other)
		switch c := s.one(other); dependency.Condition {
		case types.ServiceConditionCompletedSuccessfully:
			require.Zero(s.t, c.process.Wait())
		case types.ServiceConditionHealthy:
			harness.Eventually(s.t, other+" to be healthy", c.healthy)
		}
	}
	for _, c := range s.containers[name] {
		switch command := slices.Clone(c.service.Command); {
		case c.process != nil:
		case c.service.Image == ourImage:
			c.process = c.exec(command...)
			c.process.HTTP = c.address(8080)
		default:
			args := c.arguments(command)
			daemon(s.t, args[0], args[1:]...)
		}
	}
}
