package deploy

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

type (
	probe struct{ HTTPGet struct{ Path, Port string } }
	// projection is some keys of a Secret or a ConfigMap, as files.
	projection struct {
		Name  string
		Items []struct{ Key, Path string }
	}
	volume struct {
		Name      string
		ConfigMap *projection
		Projected struct{ Sources []struct{ Secret projection } }
	}
	podContainer struct {
		WorkingDir string
		Args       []string
		Env        []struct {
			Name, Value string
			ValueFrom   struct {
				FieldRef     struct{ FieldPath string }
				SecretKeyRef struct{ Name, Key string }
			}
		}
		Ports []struct {
			Name          string
			ContainerPort int
		}
		VolumeMounts                                []struct{ Name, MountPath string }
		StartupProbe, LivenessProbe, ReadinessProbe probe
		Lifecycle                                   struct {
			PreStop struct{ Sleep struct{ Seconds int } }
		}
	}
	podObject struct {
		Metadata struct {
			Name                       string
			Labels                     map[string]string
			DeletionGracePeriodSeconds *int
		}
		Spec struct {
			Containers []podContainer
			Volumes    []volume
		}
	}
)

// kubelet stands in for the scheduler and a kubelet. It runs each pod's command as a process,
// with folders for volumes and loopback addresses for ports, and follows its probes, its
// preStop sleep and its grace period. It works only while the test waits in until.
type kubelet struct {
	*kubernetes
	mu   sync.Mutex // guards pods, and their ready
	pods map[string]*pod
}

type pod struct {
	podObject
	podContainer
	*harness.Process
	role      string
	root      string
	addresses map[int]string
	ready     bool
	deleted   time.Time
	signalled bool
}

func (k *kubelet) until(what string, holds func() bool) {
	k.t.Helper()
	harness.Eventually(k.t, what, func() bool {
		k.sync()
		time.Sleep(100 * time.Millisecond)
		return holds()
	})
}

// ready returns the pods of a role that are ready and stay.
func (k *kubelet) ready(role string) (pods []*pod) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, p := range k.pods {
		if p.role == role && p.ready {
			pods = append(pods, p)
		}
	}
	return pods
}

func (k *kubelet) sync() {
	var list struct{ Items []podObject }
	require.True(k.t, k.get(core("pods"), &list))
	for _, object := range list.Items {
		name, grace := object.Metadata.Name, object.Metadata.DeletionGracePeriodSeconds
		switch p := k.pods[name]; {
		case p == nil:
			if status, _ := k.call(http.MethodPost, core("pods/"+name+"/binding"), fmt.Sprintf(`{"metadata": {"name": %q}, "target": {"name": %q}}`, name, nodeName)); status == http.StatusCreated {
				p = k.start(object)
				k.mu.Lock()
				k.pods[name] = p
				k.mu.Unlock()
			}
		case grace != nil:
			k.stop(p, time.Duration(*grace)*time.Second)
		default:
			require.True(k.t, p.Running(), "%s exited", name)
			k.setReady(p, p.passes(p.StartupProbe) && p.passes(p.LivenessProbe) && p.passes(p.ReadinessProbe))
		}
	}
}

func (k *kubelet) setReady(p *pod, ready bool) {
	if ready == p.ready {
		return
	}
	k.call(http.MethodPatch, core("pods/"+p.Metadata.Name+"/status"), fmt.Sprintf(`{"status": {"phase": "Running",
		"conditions": [{"type": "Ready", "status": %q, "lastTransitionTime": %q}]}}`, map[bool]string{true: "True", false: "False"}[ready], time.Now().Format(time.RFC3339)))
	k.mu.Lock()
	defer k.mu.Unlock()
	p.ready = ready
}

// stop fails the test where a kubelet would have to kill.
func (k *kubelet) stop(p *pod, grace time.Duration) {
	if k.setReady(p, false); p.deleted.IsZero() {
		p.deleted = time.Now()
	}
	switch {
	case !p.Running():
		require.Zero(k.t, p.Wait(), p.Metadata.Name)
		k.call(http.MethodDelete, core("pods/"+p.Metadata.Name+"?gracePeriodSeconds=0"), "")
	case p.signalled:
		require.Less(k.t, time.Since(p.deleted), grace, "%s outlasts its grace period", p.Metadata.Name)
	case time.Since(p.deleted) >= time.Duration(p.Lifecycle.PreStop.Sleep.Seconds)*time.Second && p.passes(p.StartupProbe):
		p.Signal(syscall.SIGTERM)
		p.signalled = true
	}
}

func (p *pod) passes(check probe) bool {
	response, err := (&http.Client{Timeout: time.Second}).Get("http://" + p.port(check.HTTPGet.Port) + check.HTTPGet.Path)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// port returns the address of a named port, or "".
func (p *pod) port(name string) string {
	for _, port := range p.Ports {
		if port.Name == name {
			return p.addresses[port.ContainerPort]
		}
	}
	return ""
}

func (k *kubelet) secret(name string) map[string][]byte {
	var secret struct{ Data map[string][]byte }
	require.True(k.t, k.get(core("secrets/"+name), &secret), name)
	return secret.Data
}

func (k *kubelet) start(object podObject) *pod {
	require.Len(k.t, object.Spec.Containers, 1)
	p := &pod{podObject: object, podContainer: object.Spec.Containers[0], root: k.t.TempDir(), addresses: map[int]string{}}
	p.role = object.Metadata.Labels["app.kubernetes.io/component"]
	for _, port := range p.Ports {
		p.addresses[port.ContainerPort] = testenv.FreeAddr(k.t)
	}
	for _, mount := range p.VolumeMounts {
		v := p.Spec.Volumes[slices.IndexFunc(p.Spec.Volumes, func(v volume) bool { return v.Name == mount.Name })]
		k.mount(v, filepath.Join(p.root, mount.MountPath))
	}
	var env, references []string
	for _, e := range p.Env {
		value := k.outside(p, e.Value)
		if e.ValueFrom.FieldRef.FieldPath == "status.podIP" {
			value = "127.0.0.1"
		} else if ref := e.ValueFrom.SecretKeyRef; ref.Name != "" {
			value = string(k.secret(ref.Name)[ref.Key])
		}
		env, references = append(env, e.Name+"="+value), append(references, "$("+e.Name+")", value)
	}
	args := []string{"-c", `cd "$0" && exec "$@"`, k.outside(p, p.WorkingDir), harness.Binary(k.t)}
	for _, arg := range p.Args {
		args = append(args, strings.NewReplacer(references...).Replace(k.outside(p, arg)))
	}
	p.Process = harness.StartProgram(k.t, "sh", env, args...)
	p.Addr, p.HTTP = p.port("minecraft"), p.port("http")
	return p
}

// outside translates a path, which must be on a volume, or a port, which the pod must declare.
func (k *kubelet) outside(p *pod, s string) string {
	if strings.HasPrefix(s, "/") {
		require.True(k.t, slices.ContainsFunc(p.VolumeMounts, func(m struct{ Name, MountPath string }) bool {
			return strings.HasPrefix(s+"/", m.MountPath+"/")
		}), "%s uses %s, which it does not mount", p.role, s)
		return filepath.Join(p.root, s)
	}
	return aListener.ReplaceAllStringFunc(s, func(found string) string {
		before, number, _ := strings.Cut(found, ":")
		port, _ := strconv.Atoi(number)
		require.Contains(k.t, p.addresses, port, "%s listens on a port that it does not declare", p.role)
		return before + p.addresses[port]
	})
}

func (k *kubelet) mount(v volume, dir string) {
	require.NoError(k.t, os.MkdirAll(dir, 0o700))
	put := func(path, contents string) {
		require.NoError(k.t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
		write(k.t, filepath.Join(dir, path), contents)
	}
	if v.ConfigMap != nil {
		var config struct{ Data map[string]string }
		require.True(k.t, k.get(core("configmaps/"+v.ConfigMap.Name), &config))
		for _, item := range v.ConfigMap.Items {
			require.Contains(k.t, config.Data, item.Key)
			put(item.Path, config.Data[item.Key])
		}
	}
	for _, source := range v.Projected.Sources {
		for _, item := range source.Secret.Items {
			put(item.Path, string(k.secret(source.Secret.Name)[item.Key]))
		}
	}
}
