package cli

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/community/mapsync"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
)

// apiWait is how long a process whose config does not fit its maps waits for an api, which may have others.
const apiWait = 10 * time.Second

// mapsOnDisk returns the stored maps that this machine has: the archive's if that is here, and else the cache's.
// What is damaged is left out. A process fetches it again, or says that it cannot.
func (p *program) mapsOnDisk(cfg *config.Config) mapstore.Library {
	if p.databaseMaps != nil {
		return *p.databaseMaps
	}
	dir := mapstore.InArchive(cmp.Or(p.data, "data"))
	index, found, _ := dir.Index()
	if !found && !p.alone {
		dir = mapstore.Dir(mapstore.Section.In(cfg).Cache)
		index, _, _ = dir.Index()
	}
	library, _ := mapstore.Library{}.Update(index, dir.Get)
	return library
}

// rebind returns a config with other stored maps.
func (p *program) rebind(cfg *config.Config, maps mapstore.Library) (*config.Config, error) {
	cfg, err := cfg.Again(maps)
	if err != nil {
		return nil, err
	}
	return cfg, p.checkConfig(cfg, nil)
}

// loadMisfit returns a config whose only faults are about its maps, or else nil. The api
// may have maps that it fits, unless the archive is this process's own.
func (p *program) loadMisfit(file string) *config.Config {
	cfg, err := p.readConfig(file)
	if err != nil || p.data != "" || p.databaseMaps != nil {
		return nil
	}
	cfg.Attach(p.mapsOnDisk(cfg))
	if _, err := language.Load(cfg); err != nil {
		return nil
	}
	return cfg
}

// latestMaps is for a reload, whose file may name a map that this process has yet to hear of.
func (pr *process) latestMaps(*config.Config) mapstore.Library {
	ctx, cancel := context.WithTimeout(context.Background(), apiWait/5)
	defer cancel()
	library, _ := pr.maps.Fetch(ctx) // The follower reports what it cannot fetch.
	return library
}

// followMaps gets a process ready to follow the api's maps, once it has a connection.
func (p *program) followMaps(pr *process) {
	pr.maps = &mapsync.Follower{Holder: pr.holder, Rebind: p.rebind, Log: pr.env.Log}
	if p.data != "" {
		pr.maps.Archive = mapstore.InArchive(p.data)
	}
}

// awaitMaps fetches the api's maps before any role starts. Without an api the process
// starts with those on its disk, unless its config does not fit them.
func (pr *process) awaitMaps(ctx context.Context) error {
	pr.maps.Bus = pr.store.Bus
	started := pr.holder.Config()
	for deadline := time.Now().Add(apiWait); ; time.Sleep(apiWait / 50) {
		err := pr.maps.Sync(ctx)
		switch {
		case pr.misfit == nil || pr.holder.Config() != started:
			return nil
		case !errors.Is(err, mapsync.ErrNoAPI) || time.Now().After(deadline) || ctx.Err() != nil:
			return pr.misfit
		}
	}
}
