package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type pacing = match.Pacing

var pacingKey = match.PacingSection

// Lines are the messages that every game has. All but Help are written once, under
// messages.every-game, and a game may be given its own under messages.<name>.
type Lines struct {
	Help     text.Template `doc:"Explains the game before the start."`
	Start    text.Template `vars:"game,round"`
	Winner   text.Template `vars:"game,round"`
	Winners  text.Template `vars:"game,round"`
	TeamWins text.Template `vars:"game,round"`
	Draw     text.Template `vars:"game,round"`
	Kill     text.Template
	Fall     text.Template
	Void     text.Template
	Fire     text.Template
	Lava     text.Template
	Poison   text.Template
	Magic    text.Template `doc:"A potion of Harming."`
	Wither   text.Template
	Blast    text.Template
	Border   text.Template
	Drown    text.Template
	Mob      text.Template
	Died     text.Template `doc:"Any other death."`
	Credited text.Template `doc:"A fall, a fire or the like that another player caused." vars:"victim"`
}

// sharedLines is Lines without the one that every game has its own of.
type sharedLines struct {
	Help text.Template `yaml:"-"`

	Start, Winner, Winners, TeamWins, Draw text.Template `vars:"game,round"`
	Kill, Fall, Void, Fire, Lava, Poison   text.Template
	Magic                                  text.Template `doc:"A potion of Harming."`
	Wither, Blast, Border, Drown, Mob      text.Template
	Died                                   text.Template `doc:"Any other death."`
	Credited                               text.Template `doc:"A fall, a fire or the like that another player caused." vars:"victim"`
}

var sharedLinesKey = config.Define("messages.every-game", sharedLines(defaultLines)).
	Doc("Lines that every game has. To change one for a single game, put its key among that game's messages.")

var defaultLines = Lines{
	Start:    "&aThe round has begun!",
	Winner:   "&6{player} wins the round!",
	Winners:  "&6{players} win the round!",
	TeamWins: "&6Team {team}&6 wins the round: {players}!",
	Draw:     "&7Nobody wins the round.",
	Kill:     "&c{killer} killed {victim}",
	Fall:     "&c{victim} hit the ground too hard",
	Void:     "&c{victim} fell into the void",
	Fire:     "&c{victim} burned to death",
	Lava:     "&c{victim} tried to swim in lava",
	Poison:   "&c{victim} died of poison",
	Magic:    "&c{victim} was killed by magic",
	Wither:   "&c{victim} withered away",
	Blast:    "&c{victim} was blown up",
	Border:   "&c{victim} was caught outside the border",
	Drown:    "&c{victim} drowned",
	Mob:      "&c{victim} was struck down",
	Died:     "&c{victim} died",
	Credited: "{death}&c, thanks to {killer}",
}

// notices are the messages that are the same in every game.
type notices struct {
	Heading, Countdown, CountdownTitle, StartTitle, TooFew, Stopped       text.Template
	Disconnected, Rejoined, Left, Paused, Resuming, IdleWarning, Idle     text.Template
	Eliminated, Respawning, Spectating, SpawnSet, NotNow, BotName         text.Template
	Victory, Defeat, Summary, Earned, PlayAgain, Uncontested, LeftFight   text.Template
	SidebarTitle, SidebarRound, SidebarWaiting, SidebarTime, SidebarAlive text.Template
	SidebarScore, TabHeader, TabFooter, Rated                             text.Template

	Teams teamNotices
}

var noticesKey = config.Define("messages.round", notices{
	Heading:        "\n&6&l{game}",
	Countdown:      "&eThe round starts in {seconds}...",
	CountdownTitle: "&e&l{seconds}",
	StartTitle:     "&a&lGO!",
	TooFew:         "&cToo few players are left. You are back in the queue.",
	Stopped:        "&cThe round was stopped, and does not count.",
	Disconnected:   "&7{player} lost their connection, and has {seconds}s to return.",
	Rejoined:       "&7{player} is back.",
	Left:           "&7{player} left the round.",
	Paused:         "&eThe round is paused until the others are back.",
	Resuming:       "&ePlay resumes in {seconds}...",
	IdleWarning:    "&cMove, or you will be sent to the lobby in {seconds}s.",
	Idle:           "&cYou were idle for too long.",
	Eliminated:     "&c&lYOU ARE OUT",
	Respawning:     "&cYou died",
	Spectating:     "&7You are spectating. Type /leave to go to the lobby.",
	SpawnSet:       "&7Respawn point set.",
	NotNow:         "&cYou can use that only while the round is being played.",
	BotName:        "&8[BOT] &7{name}",
	Victory:        "&6&lVICTORY!",
	Defeat:         "&7&lROUND OVER",
	Summary:        "&7Round {round}: you placed &f#{placement}&7 of {players}. Kills: &f{kills}&7. Damage dealt: &f{damage}&7.",
	Earned:         "&b+{experience} experience",
	Uncontested:    "&7Nobody outside your party played this round out, so the win does not count.",
	LeftFight:      "&7{player} left the round, and the kill goes to {killer}.",
	Rated:          "&7This round is rated: &fleaving it counts as a loss.",
	PlayAgain:      "&a&l[Play again]",
	SidebarTitle:   "&6&l{game}",
	SidebarRound:   "&7Round {round}",
	SidebarWaiting: "&fPlayers: &a{players}",
	SidebarTime:    "&fTime left: &a{time}",
	SidebarAlive:   "&fIn the round: &a{players}",
	SidebarScore:   "&f{player}: &e{score}",
	TabHeader:      "&6&l{game}",
	TabFooter:      "&7Round {round}",
	Teams:          defaultTeamNotices,
})
