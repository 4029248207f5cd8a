package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

// Secrets have no flags, because any user of a machine can read its command lines.
const (
	secretVariable        = "ROUNDHOUSE_SECRET"
	adminTokenVariable    = "ROUNDHOUSE_ADMIN_TOKEN"
	redisPasswordVariable = "ROUNDHOUSE_REDIS_PASSWORD"
)

// secretFrom returns a variable's value, or else the contents of the file that
// the same name with _FILE names. With neither, it returns "".
func secretFrom(variable string) (string, error) {
	value, file := os.Getenv(variable), os.Getenv(variable+"_FILE")
	if file == "" {
		return value, nil
	}
	if value != "" {
		return "", fmt.Errorf("both %s and %[1]s_FILE are set: unset one", variable)
	}
	kept, err := os.ReadFile(file)
	if err != nil {
		return "", fmt.Errorf("%s_FILE: %w", variable, err)
	}
	if value = strings.TrimSpace(string(kept)); value == "" {
		return "", fmt.Errorf("%s_FILE names %s, which is empty", variable, file)
	}
	return value, nil
}

func (pr *process) readSecrets() error {
	var errs [3]error
	pr.env.Secret, errs[0] = secretFrom(secretVariable)
	pr.env.AdminToken, errs[1] = secretFrom(adminTokenVariable)
	pr.redisPassword, errs[2] = secretFrom(redisPasswordVariable)
	return errors.Join(errs[:]...)
}

type secretsCommand struct {
	Files []string `arg:"" help:"Files to write. One that holds a secret is left as it is."`
}

func (c *secretsCommand) Run(*program) error {
	for _, file := range c.Files {
		// The group is how a container that runs as another user is let in.
		if _, err := keepSecretAs(file, 0o640); err != nil {
			return fmt.Errorf("cannot keep a secret in %s: %w", file, err)
		}
	}
	return nil
}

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

func keepSecret(path string) (string, error) { return keepSecretAs(path, 0o600) }

func keepSecretAs(path string, mode fs.FileMode) (string, error) {
	kept, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if secret := strings.TrimSpace(string(kept)); secret != "" {
		return secret, nil
	}
	secret := rand.Text()
	return secret, atomicfile.Write(path, mode, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, secret)
		return err
	})
}
