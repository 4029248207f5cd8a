package app

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/atomicfile"
)

// Secrets have no flags, because any user of a machine can read its command lines.
const (
	secretVariable     = "ROUNDHOUSE_SECRET"
	adminTokenVariable = "ROUNDHOUSE_ADMIN_TOKEN"
)

func (pr *process) needSecret() error {
	if pr.env.Secret == "" {
		return fmt.Errorf("%s is not set: give every proxy, lobby and shard the same long random secret", secretVariable)
	}
	return nil
}

// keepSecrets takes the secrets that the environment lacks from the data
// folder, and makes them on the first start.
func (pr *process) keepSecrets(data string) (err error) {
	if err := os.MkdirAll(data, 0o700); err != nil {
		return fmt.Errorf("cannot make the data folder: %w; choose another with --data", err)
	}
	for name, value := range map[string]*string{"secret": &pr.env.Secret, "admin-token": &pr.env.AdminToken} {
		if *value != "" {
			continue
		}
		if *value, err = keepSecret(filepath.Join(data, name)); err != nil {
			return fmt.Errorf("cannot keep secrets in the data folder: %w", err)
		}
	}
	return nil
}

func keepSecret(path string) (string, error) {
	kept, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if secret := strings.TrimSpace(string(kept)); secret != "" {
		return secret, nil
	}
	secret := rand.Text()
	return secret, atomicfile.Write(path, 0o600, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, secret)
		return err
	})
}
