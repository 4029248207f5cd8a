// Package cli is the roundhouse command line, and the wiring of roles and games.
//
// It owns the process: its flags, signals, log, listeners and exit status. [Main]
// belongs to the main goroutine.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// The exit statuses beside 0.
const (
	exitFailure = 1
	exitUsage   = 2
)

// commands is the grammar. Each command has a file of its own.
type commands struct {
	Up          upCommand          `cmd:"" help:"Run a whole network in this process."`
	Proxy       proxyCommand       `cmd:"" help:"Run a front door for players."`
	Lobby       lobbyCommand       `cmd:"" help:"Run a lobby."`
	Gamesrv     gamesrvCommand     `cmd:"" help:"Run a shard, which hosts matches."`
	Agent       agentCommand       `cmd:"" help:"Make a server of other software a shard."`
	API         apiCommand         `cmd:"" name:"api" help:"Run the archive and the HTTP API."`
	Bots        botsCommand        `cmd:"" help:"Load a network with bots that queue and play, and report their timings."`
	Ctl         ctlCommand         `cmd:"" help:"Operate a running network, through its admin API."`
	Archive     archiveCommand     `cmd:"" help:"Work with an archive that no api has open."`
	Replay      replayCommand      `cmd:"" help:"Work with the replays of stored rounds."`
	Check       checkCommand       `cmd:"" help:"Check a config file."`
	Permissions permissionsCommand `cmd:"" help:"List the permissions that groups and API keys can have."`
	Init        initCommand        `cmd:"" help:"Write a config file with every default, explained."`
	Map         struct {
		Import importCommand `cmd:"" help:"Make a playable map from a schematic or a world."`
		Info   infoCommand   `cmd:"" help:"Print a map file's size and number of blocks."`
		Render renderCommand `cmd:"" help:"Draw an arena, the lobby or a map file as a PNG."`
	} `cmd:"" help:"Work with maps."`
	Health  healthCommand  `cmd:"" help:"Exit with 0 if the server on this machine is ready."`
	Secrets secretsCommand `cmd:"" help:"Write a random secret to each file that has none."`
	Version versionCommand `cmd:"" help:"Print this build's version, games and Minecraft releases."`
}

// program is what every command is given.
type program struct {
	games          []match.Game
	stdout, stderr io.Writer
	// alone says that no other program can join the network, so its games are all there are.
	alone bool
	// data is the folder that has the archive, if the command names one.
	data string
	// databaseMaps are those in the archive, if that is in PostgreSQL and could be read at the start.
	databaseMaps *mapstore.Library
}

// errInterrupted is the cause of a stop that SIGINT asked for: someone is at
// the keyboard, and will not wait for matches to end.
var errInterrupted = errors.New("interrupted")

// Main runs the command that the process's arguments name, with these games,
// and exits. Call it once, from main.
func Main(games []match.Game) {
	ctx, stop := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if <-signals == os.Interrupt {
			stop(errInterrupted)
		} else {
			stop(nil)
		}
		<-signals
		fmt.Fprintln(os.Stderr, "roundhouse: second signal: exiting without a clean stop")
		os.Exit(exitFailure)
	}()
	p := &program{games: games, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(p.run(ctx, os.Args[1:]))
}

// run returns the exit status. A server stops cleanly when ctx ends.
func (p *program) run(ctx context.Context, args []string) int {
	if len(args) == 0 || args[0] == "help" {
		args = append(args[min(len(args), 1):], "--help")
	}
	dropEmptyVariables()
	helped := false
	parser := kong.Must(&commands{},
		kong.Name("roundhouse"),
		kong.Description("A Minecraft Java minigame network. Start with: roundhouse up"),
		kong.DefaultEnvars("ROUNDHOUSE"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(p.stdout, p.stderr),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		p.complain(fmt.Errorf("%w (see --help)", err))
		return exitUsage
	}
	if err = p.checkGames(); err == nil {
		err = command.Run(p)
	}
	if err != nil {
		p.complain(err)
		return exitFailure
	}
	return 0
}

// dropEmptyVariables makes an empty variable mean an unset one, which is how
// templates of service files leave a setting at its default.
func dropEmptyVariables() {
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); value == "" && strings.HasPrefix(name, "ROUNDHOUSE_") {
			_ = os.Unsetenv(name) // If it stays, the flag's own check speaks.
		}
	}
}

// errReported is a failure that the command has already explained.
var errReported = errors.New("already reported")

// complain prints an error as one line.
func (p *program) complain(err error) {
	if !errors.Is(err, errReported) {
		p.warn("roundhouse: %s", strings.ReplaceAll(err.Error(), "\n", "; "))
	}
}

// say and warn print a line. There is nowhere to report their failure.
func (p *program) say(format string, args ...any) { _, _ = fmt.Fprintf(p.stdout, format+"\n", args...) }
func (p *program) warn(format string, args ...any) {
	_, _ = fmt.Fprintf(p.stderr, format+"\n", args...)
}

func (p *program) gameNames() []string {
	names := make([]string, len(p.games))
	for i, g := range p.games {
		names[i] = g.Info().Name
	}
	return names
}

// checkGames catches a mistake in a program's own main.
func (p *program) checkGames() error {
	seen := make(map[string]bool)
	for _, name := range p.gameNames() {
		if seen[name] {
			return fmt.Errorf("app.Main was given two games called %q", name)
		}
		seen[name] = true
	}
	return nil
}
