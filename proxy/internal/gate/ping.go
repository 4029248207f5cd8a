package gate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// hesitation is far longer than scaledReadTimeout at face value.
const hesitation = 20 * time.Millisecond

var errImpatient = errors.New("it hangs up on a client at once")

// ping returns the version name in Gate's server list entry, such as
// "Gate 1.7.2-26.1.2". It hesitates first, to see that Gate waits for clients.
func ping(ctx context.Context, addr string) (string, error) {
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return "", err
	}
	defer raw.Close()
	conn := mc.NewConn(raw, mc.ServerLimits)
	time.Sleep(hesitation)

	_ = raw.SetDeadline(time.Now().Add(callTimeout))
	conn.Write(nil, &mc.Handshake{Protocol: mc.Versions()[0].Protocol, Host: "localhost", Intent: mc.IntentStatus})
	var response mc.StatusResponse
	if err = conn.Send(nil, &mc.StatusRequest{}); err == nil {
		err = conn.Expect(nil, &response)
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return "", err
	case err != nil:
		return "", fmt.Errorf("%w: %w", errImpatient, err)
	}
	var status struct{ Version struct{ Name string } }
	err = json.Unmarshal(response.JSON, &status)
	return status.Version.Name, err
}

// reportReleases says which of our releases Gate does not speak. Gate drops such
// a client without a message.
func (s *Supervisor) reportReleases(versionName string) {
	lacks, ok := lacking(versionName, mc.Versions())
	switch {
	case !ok:
		s.Log.Warn("cannot tell which releases this Gate speaks", "gate", versionName)
	case len(lacks) > 0:
		s.Log.Warn("this Gate lacks releases that Roundhouse speaks; their players need a newer Gate or the built-in proxy",
			"lacks", strings.Join(lacks, ", "), "gate", versionName)
	default:
		s.Log.Info("this Gate speaks every release that Roundhouse does", "gate", versionName)
	}
}

// lacking returns the releases of those versions that are newer than the last
// one in Gate's version name.
func lacking(versionName string, versions []*mc.Version) (releases []string, ok bool) {
	newest := releaseNumbers(versionName[strings.LastIndexAny(versionName, "- ")+1:])
	if newest == nil {
		return nil, false
	}
	for _, v := range versions {
		if slices.Compare(releaseNumbers(v.Name()), newest) > 0 {
			releases = append(releases, v.Releases...)
		}
	}
	return releases, true
}

// releaseNumbers takes "1.21.4" apart, and returns nil for anything else.
func releaseNumbers(release string) (numbers []int) {
	for part := range strings.SplitSeq(release, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
