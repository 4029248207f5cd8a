package deploy

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const (
	namespace = "games"
	nodeName  = "loopback"
)

// kubernetes is a real etcd, kube-apiserver and controller manager on loopback.
// It has no kubelet, scheduler or network: see kubelet_test.go.
type kubernetes struct {
	t                  *testing.T
	url, token, config string
	client             *http.Client
}

func startKubernetes(t *testing.T) *kubernetes {
	for _, program := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "helm"} {
		testenv.Need(t, program)
	}
	dir, etcd, peer, address := t.TempDir(), "http://"+testenv.FreeAddr(t), "http://"+testenv.FreeAddr(t), testenv.FreeAddr(t)
	k := &kubernetes{t: t, url: "https://" + address, token: rand.Text()}
	daemon(t, "etcd", "--data-dir", filepath.Join(dir, "etcd"), "--unsafe-no-fsync", "--listen-client-urls", etcd, "--advertise-client-urls", etcd,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)

	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	keyFile := write(t, filepath.Join(dir, "accounts.key"), string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})))
	daemon(t, "kube-apiserver", "--etcd-servers", etcd, "--cert-dir", dir, "--secure-port", portOf(address),
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-key-file", keyFile, "--service-account-signing-key-file", keyFile, "--service-account-issuer", k.url,
		"--token-auth-file", write(t, filepath.Join(dir, "tokens"), k.token+",owner,owner,system:masters\n"), "--enable-priority-and-fairness=false")

	certificate := filepath.Join(dir, "apiserver.crt")
	harness.Eventually(t, "kube-apiserver to be ready", func() bool {
		roots := x509.NewCertPool()
		if data, _ := os.ReadFile(certificate); !roots.AppendCertsFromPEM(data) {
			return false
		}
		k.client = &http.Client{Timeout: harness.Patience, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
		status, _ := k.call(http.MethodGet, "/readyz", "")
		return status == http.StatusOK
	})
	k.config = write(t, filepath.Join(dir, "kubeconfig"), fmt.Sprintf(`{"apiVersion": "v1", "kind": "Config", "current-context": "test",
		"clusters": [{"name": "test", "cluster": {"server": %q, "certificate-authority": %q}}], "users": [{"name": "test", "user": {"token": %q}}],
		"contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}]}`, k.url, certificate, k.token))
	daemon(t, "kube-controller-manager", "--kubeconfig", k.config, "--leader-elect=false", "--secure-port=0", "--horizontal-pod-autoscaler-sync-period=1s",
		"--controllers=deployment,replicaset,disruption,horizontalpodautoscaling,serviceaccount,garbagecollector")

	k.create("/api/v1/nodes", `{"metadata": {"name": %q}}`, nodeName)
	k.create("/api/v1/namespaces", `{"metadata": {"name": %q, "labels": {
		"pod-security.kubernetes.io/enforce": "restricted", "pod-security.kubernetes.io/warn": "restricted"}}}`, namespace)
	harness.Eventually(t, "the controller manager to start", func() bool { return k.get(core("serviceaccounts/default"), nil) })
	return k
}

// core and grouped give the paths of objects in the namespace.
func core(path string) string { return "/api/v1/namespaces/" + namespace + "/" + path }
func grouped(group, path string) string {
	return "/apis/" + group + "/namespaces/" + namespace + "/" + path
}

// call returns the status 0 if the server does not answer.
func (k *kubernetes) call(method, path, body string) (status int, answer string) {
	request, err := http.NewRequestWithContext(k.t.Context(), method, k.url+path, strings.NewReader(body))
	if err != nil {
		return 0, err.Error()
	}
	request.Header.Set("Authorization", "Bearer "+k.token)
	if request.Header.Set("Content-Type", "application/json"); method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := k.client.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body) // What is cut short fails to parse.
	return response.StatusCode, string(data)
}

func (k *kubernetes) create(path, format string, args ...any) {
	k.t.Helper()
	status, answer := k.call(http.MethodPost, path, fmt.Sprintf(format, args...))
	require.Equal(k.t, http.StatusCreated, status, answer)
}

// get reports whether an object exists, and decodes it unless into is nil.
func (k *kubernetes) get(path string, into any) bool {
	k.t.Helper()
	status, answer := k.call(http.MethodGet, path, "")
	if status == http.StatusOK && into != nil {
		require.NoError(k.t, json.Unmarshal([]byte(answer), into))
	}
	return status == http.StatusOK
}

// addKind defines a kind of another project's, with a schema that takes anything.
func (k *kubernetes) addKind(group, version, kind string) {
	plural := strings.ToLower(kind) + "s"
	k.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", `{"metadata": {"name": "%[1]s.%[2]s"},
		"spec": {"group": %[2]q, "scope": "Namespaced", "names": {"plural": %[1]q, "kind": %[4]q}, "versions": [{"name": %[3]q, "served": true, "storage": true,
		"schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}]}}`, plural, group, version, kind)
	harness.Eventually(k.t, kind+" to be served", func() bool { return k.get(grouped(group+"/"+version, plural), nil) })
}

// adaptMetrics stands in for prometheus-adapter: it serves read's numbers as external metrics.
func (k *kubernetes) adaptMetrics(read func(metric string) float64) {
	const version = "external.metrics.k8s.io/v1beta1"
	mux := http.NewServeMux()
	answer := func(w http.ResponseWriter, format string, args ...any) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, format, args...)
	}
	mux.HandleFunc("/apis/"+version, func(w http.ResponseWriter, _ *http.Request) {
		answer(w, `{"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": %q, "resources": [
			{"name": "roundhouse_desired_shards", "namespaced": true, "kind": "ExternalMetricValueList", "verbs": ["get"]}]}`, version)
	})
	mux.HandleFunc(grouped(version, "{metric}"), func(w http.ResponseWriter, r *http.Request) {
		if value := read(r.PathValue("metric")); value == 0 {
			http.NotFound(w, r)
		} else {
			answer(w, `{"kind": "ExternalMetricValueList", "apiVersion": %q, "items": [{"metricName": %q, "timestamp": %q, "value": "%v"}]}`,
				version, r.PathValue("metric"), time.Now().Format(time.RFC3339), value)
		}
	})
	adapter := httptest.NewTLSServer(mux)
	k.t.Cleanup(adapter.Close)
	port, _ := strconv.Atoi(portOf(adapter.Listener.Addr().String()))
	k.create("/api/v1/namespaces/default/services", `{"metadata": {"name": "adapter"}, "spec": {"type": "ExternalName", "externalName": "127.0.0.1"}}`)
	k.create("/apis/apiregistration.k8s.io/v1/apiservices", `{"metadata": {"name": "v1beta1.external.metrics.k8s.io"}, "spec": {
		"group": "external.metrics.k8s.io", "version": "v1beta1", "groupPriorityMinimum": 100, "versionPriority": 100, "insecureSkipTLSVerify": true,
		"service": {"namespace": "default", "name": "adapter", "port": %d}}}`, port)
	harness.Eventually(k.t, "the adapter to be served", func() bool { return k.get("/apis/"+version, nil) })
}

// helm runs Helm with no settings of this machine's, against the cluster of a kubeconfig or none.
func helm(t *testing.T, kubeconfig string, args ...string) (stdout, stderr string, err error) {
	home := t.TempDir()
	if kubeconfig == "" {
		kubeconfig = filepath.Join(home, "none")
	}
	cmd := exec.Command(testenv.Need(t, "helm"), append(args, "--namespace", namespace)...)
	var out, complaints bytes.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = []string{"HOME=" + home, "KUBECONFIG=" + kubeconfig}, &out, &complaints
	testenv.Tether(cmd)
	err = cmd.Run()
	return out.String(), complaints.String(), err
}

// helm runs a command that must succeed, and draw no warning from the server.
func (k *kubernetes) helm(args ...string) {
	k.t.Helper()
	_, complaints, err := helm(k.t, k.config, args...)
	require.NoError(k.t, err, complaints)
	require.NotRegexp(k.t, `(?i)warn|violate|unknown field`, complaints)
}
