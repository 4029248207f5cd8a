package api

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	// keyKind has a record for each API key, under its name.
	keyKind = "api-key"
	// keyStart begins every key, which goes on with its name, an underscore and its secret.
	keyStart           = "rhk_"
	maxKeys, maxScopes = 200, 100
)

var keyName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)

func init() {
	addRoutes(func(s *routes) map[string]methods {
		manage := func(h func(*http.Request, *archive.Archive) (any, error)) http.Handler {
			return s.needs(permission.ManageKeys, s.serve(s.reading(h)))
		}
		return map[string]methods{
			"admin/keys":       {http.MethodGet: manage(s.listKeys), http.MethodPost: manage(s.addKey)},
			"admin/keys/{key}": {http.MethodDelete: manage(s.revokeKey)},
		}
	})
}

// keyItem is what may be shown of a key.
type keyItem struct {
	Name   string            `json:"name"`
	Scopes []permission.Rule `json:"scopes"`
	By     string            `json:"by"`
	At     time.Time         `json:"at"`
}

type storedKey struct {
	keyItem
	Hash secretHash `json:"sha256"`
}

// secretHash is what is stored of a secret. Each has 130 random bits, so no slower hash is needed.
type secretHash string

func hashOf(secret string) secretHash {
	sum := sha256.Sum256([]byte(secret))
	return secretHash(hex.EncodeToString(sum[:]))
}

func (h secretHash) matches(secret string) bool {
	return subtle.ConstantTimeCompare([]byte(h), []byte(hashOf(secret))) == 1
}

// keyHolder reads the archive for each request, so that every api refuses a revoked key at once.
func (s *routes) keyHolder(ctx context.Context, token string) (caller, error) {
	a, err := s.writer.readable()
	if err != nil {
		return caller{}, err
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(token, keyStart), "_")
	record, err := a.Record(ctx, keyKind, name)
	var key storedKey
	if err == nil {
		key, err = readAccess[storedKey](record)
	}
	if errors.Is(err, archive.ErrNotFound) || err == nil && !key.Hash.matches(token) {
		err = unauthorized("the API key is wrong, or has been revoked")
	}
	return caller{Name: "key " + key.Name, Rights: permission.Scoped(key.Scopes), isKey: true}, err
}

func (s *routes) listKeys(r *http.Request, a *archive.Archive) (any, error) {
	keys, err := readAllAccess[keyItem](a.Records(r.Context(), archive.RecordQuery{Kind: keyKind}))
	if err != nil {
		return nil, err
	}
	return pageOf(r, keys, func(k keyItem) string { return k.Name }, strings.Compare)
}

type keyBody struct {
	Name   string            `json:"name"`
	Scopes []permission.Rule `json:"scopes"`
	By     string            `json:"by"`
}

type newKeyItem struct {
	keyItem
	Key string `json:"key"`
}

func (s *routes) checkKey(c caller, body keyBody) error {
	switch {
	case c.isKey: // The new one would outlive its revocation.
		return forbidden("a key cannot make keys: use the admin token")
	case !keyName.MatchString(body.Name):
		return badRequest("%.70q cannot be a key's name: use up to 32 letters, digits and dashes", body.Name)
	case len(body.Scopes) == 0 || len(body.Scopes) > maxScopes:
		return badRequest("a key needs from 1 to %d scopes, such as groups.grant.vip; roundhouse permissions lists them", maxScopes)
	}
	for _, scope := range body.Scopes {
		if err := scope.Check(s.env.Config()); err != nil {
			return badRequest("%v", err)
		}
	}
	if power, lacks := c.Rights.Lacks(permission.Scoped(body.Scopes)); lacks {
		return forbidden("%s lacks the permission %s, and so cannot give it to a key", c.Name, power)
	}
	return nil
}

func (s *routes) addKey(r *http.Request, a *archive.Archive) (any, error) {
	body, err := readBody[keyBody](r)
	if err != nil {
		return nil, err
	}
	body.Name = strings.ToLower(body.Name)
	if err := s.checkKey(callerOf(r), body); err != nil {
		return nil, err
	}
	item := keyItem{body.Name, body.Scopes, callerOf(r).by(body.By), time.Now().UTC().Truncate(time.Millisecond)}
	key := keyStart + item.Name + "_" + rand.Text()
	err = a.ChangeRecords(r.Context(), func(tx *archive.RecordTx) error { return putKey(tx, storedKey{item, hashOf(key)}) })
	if err != nil {
		return nil, err
	}
	s.logNoted(r.Context())
	return newKeyItem{item, key}, nil
}

func putKey(tx *archive.RecordTx, key storedKey) error {
	all, err := tx.List(archive.RecordQuery{Kind: keyKind})
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(all, func(k archive.Record) bool { return k.Key == key.Name }):
		return conflict("there is already a key called %s: revoke it, or choose another name", key.Name)
	case len(all) >= maxKeys:
		return conflict("there are already %d keys: revoke one", maxKeys)
	}
	if err := tx.Put(archive.Record{Kind: keyKind, Key: key.Name, Value: accessValue(key)}); err != nil {
		return err
	}
	return noteForLog(tx, key.At, moderation.Action{Kind: moderation.KeyAdd, By: key.By, Reason: fmt.Sprintf("%.250s", fmt.Sprint(key.Name, " ", key.Scopes))})
}

func (s *routes) revokeKey(r *http.Request, a *archive.Archive) (any, error) {
	name := strings.ToLower(r.PathValue("key"))
	key, err := takeRecord(r.Context(), a, keyKind, name, func(keyItem) moderation.Action {
		return moderation.Action{Kind: moderation.KeyRevoke, By: callerOf(r).by(r.URL.Query().Get("by")), Reason: name}
	})
	if errors.Is(err, archive.ErrNotFound) {
		return nil, notFound("there is no key called %.70q", name)
	} else if err != nil {
		return nil, err
	}
	s.logNoted(r.Context())
	return key, nil
}

// takeRecord removes a record, and returns it to only one of those who ask at once.
// Unless entry is nil, what it gives is noted for the moderation log in the same transaction.
func takeRecord[T any](ctx context.Context, a *archive.Archive, kind, key string, entry func(T) moderation.Action) (value T, err error) {
	if _, err := a.Record(ctx, kind, key); err != nil { // A guess costs no transaction.
		return value, err
	}
	err = a.ChangeRecords(ctx, func(tx *archive.RecordTx) error {
		record, err := tx.Get(kind, key)
		if err == nil {
			value, err = readAccess[T](record)
		}
		if err == nil {
			_, err = tx.Delete(kind, key)
		}
		if err == nil && entry != nil {
			err = noteForLog(tx, time.Now().UTC().Truncate(time.Millisecond), entry(value))
		}
		return err
	})
	return value, err
}
