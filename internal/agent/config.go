package agent

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/experience"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that an agent reads, beside those of any shard.
var Sections = []config.Section{settingsKey, messagesKey, match.PacingSection, experience.Section}

type settings struct {
	SilenceLimit time.Duration `doc:"How long a server may go without PUT /v1/server before its matches are aborted. Servers call at least every 5 s." min:"1" max:"5m"`
	ReadyLimit   time.Duration `doc:"How long a server may take to say that a match is ready." min:"1" max:"10m"`
	MatchLimit   time.Duration `doc:"How long a match may go without a result." min:"1" max:"24h"`
}

var settingsKey = config.Define("agent", settings{SilenceLimit: 10 * time.Second, ReadyLimit: 20 * time.Second, MatchLimit: 2 * time.Hour}).
	Doc("How long an agent waits for the server beside it.")

type messages struct {
	Team        text.Template `doc:"The name of a team in chat."`
	Rated       text.Template
	Summary     text.Template `vars:"kills,score"`
	Uncontested text.Template
	Earned      text.Template
	PlayAgain   text.Template `doc:"A click on it queues for the same game."`
}

var messagesKey = config.Define("messages.agent", messages{
	Team:        "&fTeam {number}",
	Rated:       "&7This round is rated: &fleaving it counts as a loss.",
	Summary:     "&7Round {round}: you placed &f#{placement}&7 of {players}.",
	Uncontested: "&7Nobody outside your party played this round out, so the win does not count.",
	Earned:      "&b+{experience} experience",
	PlayAgain:   "&a&l[Play again]",
}).Doc("What is said in matches on other software.")
