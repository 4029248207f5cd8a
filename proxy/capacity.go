package proxy

import "github.com/roundhouse-mc/roundhouse/internal/base/config"

// ShownCapacity is the number of players for which the server list says that there is room.
func ShownCapacity(cfg *config.Config) int { return settings.In(cfg).ShowMaxPlayers }
