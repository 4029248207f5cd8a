package webhook

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Signatures are those of the Standard Webhooks specification, whose libraries can check them.

// secretPrefix marks a secret whose key is in base64. Any other is its own key.
const secretPrefix = "whsec_"

func mac(key []byte, message string) string {
	h := hmac.New(sha256.New, key)
	h.Write([]byte(message))
	return base64.StdEncoding.EncodeToString(h.Sum(nil))
}

// secret returns the config's, or else one that every api works out alike, and that does not give the token away.
func (h hook) secret(adminToken string) string {
	if h.Secret != "" {
		return h.Secret
	}
	return secretPrefix + mac([]byte(adminToken), "webhook "+h.name())
}

func sign(header http.Header, secret, id string, at time.Time, body []byte) {
	key := []byte(secret)
	if encoded, ok := strings.CutPrefix(secret, secretPrefix); ok {
		key, _ = base64.StdEncoding.DecodeString(encoded) // The config has checked it.
	}
	timestamp := strconv.FormatInt(at.Unix(), 10)
	header.Set("Webhook-Id", id)
	header.Set("Webhook-Timestamp", timestamp)
	header.Set("Webhook-Signature", "v1,"+mac(key, id+"."+timestamp+"."+string(body)))
}
