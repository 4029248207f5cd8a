package bot

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"errors"
	"fmt"
	"math/big"
	"net"
	"strconv"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
)

func (c *client) greet(addr string) {
	const handshake, toLogin, toTransfer = 0, 2, 3
	intent := toLogin
	if c.options.Transferred {
		intent = toTransfer
	}
	host, portText, _ := net.SplitHostPort(addr) // Options.Connect may take any form of address.
	port, _ := strconv.Atoi(portText)
	c.send(wire.Fields{}.VarInt(handshake).VarInt(int(c.release.Table.Protocol)).Str(host).Short(port).VarInt(intent))
	c.send(c.packet("hello").Str(c.options.Name).Raw(c.Self.UUID[:]))
}

func (c *client) onRefusal(r *wire.Reader)    { c.ended = &Kicked{c.release.JSONText(r)} }
func (c *client) onDisconnect(r *wire.Reader) { c.ended = &Kicked{c.release.Text(r)} }
func (c *client) onKeepAlive(r *wire.Reader)  { c.send(c.packet("keep_alive").Long(r.Long())) }
func (c *client) onPing(r *wire.Reader)       { c.send(c.packet("pong").Int(r.Int())) }

func (c *client) onCompression(r *wire.Reader) {
	c.in.Threshold = r.VarInt()
	c.out.Threshold = c.in.Threshold
}

// onQuery answers that it does not understand, as vanilla always does.
func (c *client) onQuery(r *wire.Reader) {
	c.send(c.packet("custom_query_answer").VarInt(r.VarInt()).Bool(false))
	r.Name()
	r.Rest = nil
}

func (c *client) onEncryption(r *wire.Reader) {
	serverID, der, token, authenticate := r.Limited("server id", 20), r.Blob(), r.Blob(), r.Bool()
	parsed, _ := x509.ParsePKIXPublicKey(der)
	key, ok := parsed.(*rsa.PublicKey)
	if !ok {
		wire.Failf("the public key is not an RSA key")
	}
	var secret [16]byte
	_, _ = rand.Read(secret[:]) // It never fails.
	if authenticate {
		if c.authenticate == nil {
			c.ended = errors.New("the server is in online mode, and the bot has no account")
			return
		}
		if err := c.authenticate(serverHash(serverID, secret[:], der)); err != nil {
			c.ended = fmt.Errorf("authenticating: %w", err)
			return
		}
	}
	seal := func(plain []byte) []byte {
		sealed, err := rsa.EncryptPKCS1v15(rand.Reader, key, plain) //nolint:staticcheck // The protocol fixes the padding.
		if err != nil {
			wire.Failf("encrypting with the server's key: %v", err)
		}
		return sealed
	}
	c.send(c.packet("key").Blob(seal(secret[:])).Blob(seal(token)))
	c.ended = c.out.Flush()
	c.in.Decrypt(secret)
	c.out.Encrypt(secret)
}

// serverHash is a SHA-1 digest, printed as a signed number.
func serverHash(serverID string, secret, key []byte) string {
	sum := sha1.Sum(append(append([]byte(serverID), secret...), key...))
	n := new(big.Int).SetBytes(sum[:])
	if sum[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*sha1.Size))
	}
	return n.Text(16)
}

func readProfile(r *wire.Reader) (name, skin string) {
	name = r.Limited("profile name", 16)
	for range r.Index("property count", 17) {
		if key, value := r.Limited("property name", 64), r.Str(); key == "textures" {
			skin = value
		}
		if r.Bool() {
			r.Limited("signature", 1024)
		}
	}
	return name, skin
}

func (c *client) onLoginFinished(r *wire.Reader) {
	c.Self.UUID = r.UUID()
	c.Self.Name, _ = readProfile(r)
	if c.version >= release.V26_2 {
		r.UUID() // session
	}
	c.send(c.packet("login_acknowledged"))
	c.state, c.configuring = release.Configuration, c.release.NewRegistries()

	const fullChat, allSkinParts, rightHanded, allParticles = 0, 0x7f, 1, 0
	c.send(c.packet("custom_payload").Str("minecraft:brand").Str("vanilla"))
	c.send(c.packet("client_information").Str(cmp.Or(c.options.Locale, "en_us")).Byte(c.options.ViewDistance).VarInt(fullChat).Bool(true).
		Byte(allSkinParts).VarInt(rightHanded).Bool(false).Bool(true).VarInt(allParticles))
}

func (c *client) onPluginMessage(r *wire.Reader) {
	switch r.Name() {
	case "brand":
		r.Str()
	case "bungeecord:main":
		wire.Failf("a message for the proxy reached the client")
	default:
		r.Rest = nil
	}
}

func (c *client) onFeatures(r *wire.Reader) {
	vanilla := false
	for range r.Count() {
		vanilla = r.Name() == "vanilla" || vanilla
	}
	if !vanilla {
		wire.Failf("the feature minecraft:vanilla is missing")
	}
}

// onCookieRequest answers that there is no such cookie.
func (c *client) onCookieRequest(r *wire.Reader) {
	c.send(c.packet("cookie_response").Str(r.Str()).Bool(false))
}

func (c *client) onKnownPacks(r *wire.Reader) {
	for range r.Count() {
		if [3]string{r.Str(), r.Str(), r.Str()} == [3]string{"minecraft", "core", c.options.Version} {
			c.configuring.PackAgreed = true
		}
	}
	if reply := c.packet("select_known_packs"); c.configuring.PackAgreed {
		c.send(reply.VarInt(1).Str("minecraft").Str("core").Str(c.options.Version))
	} else {
		c.send(reply.VarInt(0))
	}
}

func (c *client) onConfigured(*wire.Reader) {
	c.configuring.Finish(c.registries)
	c.send(c.packet("finish_configuration"))
	c.state, c.registries = release.Play, c.configuring
}

func (c *client) onReconfigure(*wire.Reader) {
	if c.bundled > 0 {
		wire.Failf("bundle contains a state change")
	}
	c.send(c.packet("configuration_acknowledged"))
	c.state, c.configuring = release.Configuration, c.release.NewRegistries()
	c.wipe()
}

func (c *client) onBundle(*wire.Reader) {
	if c.bundled > 0 {
		c.bundled = 0
	} else {
		c.bundled = 1
	}
}
