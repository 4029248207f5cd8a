package deploy

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"net/url"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// password has characters that a URL must escape.
const password = "p@ss/w:rd&100%"

// startAPI runs the cheapest role whose readiness takes a lease and runs scripts.
func startAPI(t *testing.T, env []string, redisURL string) *harness.Process {
	address := testenv.FreeAddr(t)
	p := harness.Start(t, env, "api", "--redis", redisURL, "--http", address, "--data", t.TempDir())
	p.HTTP = address
	return p
}

// refusal returns what a role says when it cannot use Redis.
func refusal(t *testing.T, env []string, redisURL string) string {
	t.Helper()
	p := startAPI(t, env, redisURL)
	require.Equal(t, 1, p.Wait())
	require.NotContains(t, p.Output(), "w:rd")
	require.NotContains(t, p.Output(), url.QueryEscape("w:rd"))
	return p.Output()
}

// certificate writes one that vouches for itself, and for one host.
func certificate(t *testing.T, host string) (certFile, keyFile string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: host}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	if ip := net.ParseIP(host); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = []string{host}
	}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	file := func(kind string, der []byte) string {
		return write(t, filepath.Join(t.TempDir(), "pem"), string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	return file("CERTIFICATE", cert), file("PRIVATE KEY", private)
}

// startTLSRedis returns the address of its TLS port, and its certificate.
func startTLSRedis(t *testing.T) (address, cert string) {
	cert, key := certificate(t, "127.0.0.1")
	address = testenv.FreeAddr(t)
	testenv.StartRedis(t, "--requirepass", password,
		"--tls-port", portOf(address), "--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no")
	return address, cert
}

func TestRedisTakesAPasswordFromTheURLOrElseFromAFile(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t, "--requirepass", "of-another-user", "--user", "games", "on", ">"+password, "~rh:*", "&rh:*", "+@all", "-@dangerous")
	file := "ROUNDHOUSE_REDIS_PASSWORD_FILE=" + write(t, filepath.Join(t.TempDir(), "password"), password+"\n")

	startAPI(t, []string{file}, "redis://games@"+redis.Addr).AwaitReady()
	startAPI(t, []string{file}, "redis://:of-another-user@"+redis.Addr+"/1").AwaitReady()
	require.Contains(t, refusal(t, []string{file}, redis.URL), "refused the login")
}

func TestRedisOverTLSMustBeTrusted(t *testing.T) {
	t.Parallel()
	address, cert := startTLSRedis(t)
	login, trust := "rediss://:"+url.QueryEscape(password)+"@", []string{"SSL_CERT_FILE=" + cert}

	startAPI(t, trust, login+address).AwaitReady()
	require.Contains(t, refusal(t, nil, login+address), "name its authority's certificate in SSL_CERT_FILE")
	require.Contains(t, refusal(t, trust, login+"localhost:"+portOf(address)), "certificate is not valid")
}

func TestPlayersReachAMatchThroughSentinelWithTLSAndTwoPasswords(t *testing.T) {
	t.Parallel()
	master, masterCert := startTLSRedis(t)
	// The Sentinel's certificate names another host than the master's.
	cert, key := certificate(t, "localhost")
	dir, port := t.TempDir(), portOf(testenv.FreeAddr(t))
	authorities := write(t, filepath.Join(dir, "authorities"), read(t, masterCert)+read(t, cert))
	daemon(t, "redis-server", write(t, filepath.Join(dir, "sentinel.conf"), fmt.Sprintf(`
		bind 127.0.0.1
		port 0
		dir %q
		requirepass of-the-sentinel
		tls-port %s
		tls-cert-file %q
		tls-key-file %q
		tls-ca-cert-file %q
		tls-auth-clients no
		tls-replication yes
		sentinel monitor games 127.0.0.1 %s 1
		sentinel auth-pass games %q
	`, dir, port, cert, key, authorities, portOf(master), password)), "--sentinel")
	harness.Eventually(t, "the Sentinel to answer", func() bool {
		return exec.Command(testenv.Need(t, "redis-cli"), "--tls", "--cacert", cert, "-p", port, "ping").Run() == nil
	})

	env := []string{"SSL_CERT_FILE=" + authorities, "ROUNDHOUSE_REDIS_PASSWORD=" + password}
	door, web := testenv.FreeAddr(t), testenv.FreeAddr(t)
	up := harness.Start(t, env, "up", "--offline", "--listen", door, "--http", web, "--config", shortRounds.File(t),
		"--redis", "rediss://:of-the-sentinel@localhost:"+port+"?master_name=games")
	up.Addr, up.HTTP = door, web
	up.AwaitReady()
	var players []*harness.Player
	for _, name := range []string{"ana", "ben"} {
		p, err := harness.Dial(t, door, bot.Options{Name: name, ViewDistance: 2, SkipChunks: true})
		require.NoError(t, err)
		p.Say("/play mace-roulette")
		players = append(players, p)
	}
	for _, p := range players {
		p.Hear("The round has begun")
	}
	require.Contains(t, refusal(t, env, "rediss://:of-the-sentinel@localhost:"+port+"?master_name=games&password=wrong"), "refused the login")
}
