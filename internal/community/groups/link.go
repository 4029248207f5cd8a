package groups

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// LinkTopic is what the api answers an account on, with a [Link].
const LinkTopic = "sign-in-link"

// Link signs one player in to the staff console, once.
type Link struct {
	URL     string    `json:"url"`
	Expires time.Time `json:"expires"`
}

// SignInLink asks the api for a link. The caller must know that the player is who they say.
func (c Client) SignInLink(ctx context.Context, who moderation.Account) (link Link, err error) {
	reply, err := c.Bus.AskOne(ctx, LinkTopic, encode(who))
	if err != nil {
		return link, fmt.Errorf("waiting for the api: %w", err)
	} else if reply == "" {
		return link, moderation.ErrNoArchive
	}
	err = json.Unmarshal([]byte(reply), &link)
	return link, err
}
