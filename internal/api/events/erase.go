package events

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// Erase takes a player's name and id out of the events that are not their own, such as
// rounds. Their own events go with the rest of their records. It is safe to repeat.
func (l *Log) Erase(ctx context.Context, who Player) error {
	e := eraser{who, regexp.MustCompile(`(?i)(^|\W)` + regexp.QuoteMeta(who.Name) + `\b`)}
	for after, more := "", true; more; {
		err := l.archive.ChangeRecords(ctx, func(tx *archive.RecordTx) error {
			records, err := tx.List(archive.RecordQuery{Kind: eventKind, After: after, Limit: Page})
			if err != nil {
				return err
			}
			for _, r := range records {
				if err := e.rewrite(tx, r); err != nil {
					return err
				}
			}
			if more = len(records) == Page; more {
				after = records[Page-1].Key
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("erasing a player from events: %w", err)
		}
	}
	return nil
}

type eraser struct {
	who  Player
	name *regexp.Regexp
}

func (e eraser) rewrite(tx *archive.RecordTx, r archive.Record) error {
	lower := strings.ToLower(string(r.Value))
	if r.Player.ID == e.who.ID || !strings.Contains(lower, e.who.ID.String()) && !strings.Contains(lower, strings.ToLower(e.who.Name)) {
		return nil
	}
	event, err := decodeEvent(r)
	if err != nil {
		return err
	}
	var data any
	decoder := json.NewDecoder(bytes.NewReader(event.Data))
	decoder.UseNumber()
	if err := decoder.Decode(&data); err != nil {
		return err
	}
	before := encode(data)
	if event.Data = encode(e.without("", data)); bytes.Equal(event.Data, before) {
		return nil
	}
	r.Value = encode(event)
	return tx.Put(r)
}

// without returns the value of a field with the player made anonymous, as in a stored round.
func (e eraser) without(field string, value any) any {
	switch v := value.(type) {
	case map[string]any:
		id, hasID := v["uuid"].(string)
		if name, _ := v["name"].(string); id == e.who.ID.String() || !hasID && field == "player" && strings.EqualFold(name, e.who.Name) {
			v["uuid"], v["name"], v["erased"] = uuid.NewString(), stats.ErasedName, true
			delete(v, "rating")
		}
		for key := range v {
			v[key] = e.without(key, v[key])
		}
	case []any:
		for i := range v {
			v[i] = e.without(field, v[i])
		}
	case string:
		if e.who.Name != "" && (field == "winners" || field == "by" || field == "reason" || field == "message") {
			return e.name.ReplaceAllString(v, "${1}"+stats.ErasedName)
		}
	}
	return value
}
