package builtin

import (
	"context"
	"crypto/aes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/subtle"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

const (
	// keyBits is the size of vanilla's key. Ours lives as long as the process.
	keyBits = 1024
	// maxProfile bounds the session server's answer, which with a skin and a
	// cape is under 2 KiB.
	maxProfile = 16 << 10
)

var (
	errNoSession   = errors.New("the session server does not know this login")
	errRateLimited = errors.New("the session server is limiting our requests")
)

// verifier does the online-mode part of a login.
type verifier struct {
	key    *rsa.PrivateKey
	public []byte
	client *http.Client
}

func newVerifier() (*verifier, error) {
	key, err := rsa.GenerateKey(rand.Reader, keyBits)
	if err != nil {
		return nil, fmt.Errorf("make the login key: %w", err)
	}
	public, err := x509.MarshalPKIXPublicKey(&key.PublicKey)
	if err != nil {
		return nil, fmt.Errorf("encode the login key: %w", err)
	}
	return &verifier{key: key, public: public, client: &http.Client{Transport: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		MaxConnsPerHost:     64,
		MaxIdleConnsPerHost: 16,
		IdleConnTimeout:     time.Minute,
	}}}, nil
}

// encrypt agrees on a secret with the client, and turns encryption on. It
// returns the hash under which the client told the session server of this login.
func (vf *verifier) encrypt(conn *mc.Conn, v *mc.Version) (hash string, err error) {
	token := random(4)
	if err := conn.Send(v, &mc.EncryptionRequest{PublicKey: vf.public, Token: token, Authenticate: true}); err != nil {
		return "", err
	}
	var response mc.EncryptionResponse
	if err := conn.Expect(v, &response); err != nil {
		return "", err
	}
	secret := vf.decrypt(response.Secret, aes.BlockSize)
	if subtle.ConstantTimeCompare(vf.decrypt(response.Token, len(token)), token) != 1 {
		return "", fmt.Errorf("%w: the client returned the wrong token", mc.ErrMalformed)
	}
	return signedDigest(append(secret[:len(secret):len(secret)], vf.public...)), conn.Encrypt(secret)
}

// decrypt returns the size bytes in ciphertext, or random ones if it is bad.
// Telling a client that its padding was bad would let it read other logins.
func (vf *verifier) decrypt(ciphertext []byte, size int) []byte {
	plain := random(size)
	_ = rsa.DecryptPKCS1v15SessionKey(nil, vf.key, ciphertext, plain) //nolint:staticcheck // The protocol fixes the padding.
	return plain
}

func random(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.Read(b) // never fails
	return b
}

// signedDigest spells a SHA-1 sum as Java spells a signed number in base 16.
func signedDigest(data []byte) string {
	sum := sha1.Sum(data)
	n := new(big.Int).SetBytes(sum[:])
	if sum[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*sha1.Size))
	}
	return n.Text(16)
}

// hasJoined asks the session server at endpoint who logged in under hash.
func (vf *verifier) hasJoined(ctx context.Context, endpoint, name, hash string) (mc.Profile, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint, nil)
	if err != nil {
		return mc.Profile{}, fmt.Errorf("ask the session server: %w", err)
	}
	query := request.URL.Query()
	query.Set("username", name)
	query.Set("serverId", hash)
	request.URL.RawQuery = query.Encode()
	response, err := vf.client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // the URL holds the hash, which does not belong in a log
	}
	if err != nil {
		return mc.Profile{}, fmt.Errorf("ask the session server: %w", err)
	}
	defer response.Body.Close()

	switch response.StatusCode {
	case http.StatusOK:
		return readProfile(io.LimitReader(response.Body, maxProfile), name)
	case http.StatusNoContent: // The request carries no credentials, so no other status is about the player.
		return mc.Profile{}, errNoSession
	case http.StatusTooManyRequests:
		return mc.Profile{}, errRateLimited
	}
	return mc.Profile{}, fmt.Errorf("the session server answered %s", response.Status)
}

func readProfile(r io.Reader, name string) (mc.Profile, error) {
	var profile mc.Profile
	switch err := json.NewDecoder(r).Decode(&profile); {
	case errors.Is(err, io.EOF):
		return mc.Profile{}, errors.New("the session server answered 200 OK with no profile")
	case err != nil:
		return mc.Profile{}, fmt.Errorf("read the session server's answer: %w", err)
	case profile.ID == uuid.Nil || !strings.EqualFold(profile.Name, name):
		return mc.Profile{}, fmt.Errorf("the session server answered for %q with the id %s", profile.Name, profile.ID)
	}
	if err := profile.Check(); err != nil {
		return mc.Profile{}, fmt.Errorf("the session server answered with a profile that no client accepts: %w", err)
	}
	return profile, nil
}
