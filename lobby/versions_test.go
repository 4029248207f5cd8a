package lobby

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestEveryVersionSeesTheFiguresTheSidebarAndTheMenu(t *testing.T) {
	n, _ := newNetwork(t, "")
	for i, version := range mc.Versions() {
		b, err := bot.Dial(n.ctx, n.door, bot.Options{Name: fmt.Sprint("player", i), Version: version.Name(), ViewDistance: 2})
		require.NoError(t, err, version)
		t.Cleanup(b.Close)
		n.sees(b, func(v *bot.View) bool {
			figure, label := false, false
			for _, e := range v.Entities {
				figure = figure || e.Type == entity.Villager
				label = label || e.Type == entity.TextDisplay && strings.Contains(e.Name, "Click to play")
			}
			_, lines := v.Sidebar()
			return figure && label && len(lines) > 0 && len(v.TabHeader) > 0 && len(v.Commands) > 0 && v.Held().Type == item.Compass
		})
		b.Use()
		n.sees(b, func(v *bot.View) bool {
			return v.Window != nil && len(v.Window.Slots) > 0 && !v.Window.Slots[0].Empty()
		})
		b.Close()
	}
}
