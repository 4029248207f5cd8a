package editor

import (
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Messages are what an admin reads while setting up a map.
type Messages struct {
	WhichGame text.Template `doc:"The answer to /map edit with no game, or an unknown one."`
	WhichMap  text.Template `doc:"The answer to /map edit with no map, or an unknown one."`
	NoMaps    text.Template `doc:"The answer to /map edit for a game that has only its built-in arena."`
	NoRoom    text.Template `doc:"The answer to /map edit when no shard has an empty slot."`
	Busy      text.Template `doc:"The answer to /map edit from an admin who has a seat, or whose party is queued."`
	NotOpened text.Template `doc:"To an admin whose map the shard cannot read."`

	Welcome      text.Template
	Restored     text.Template `doc:"Follows the welcome, if changes were left unsaved."`
	Has          text.Template `doc:"A line of /map, for one kind of marker. A click on it adds one."`
	Lacks        text.Template `doc:"A line of /map, for something that the game needs."`
	ModeLacks    text.Template `doc:"A line of /map, for what only one mode needs."`
	Complete     text.Template
	SidebarTitle text.Template
	SidebarHas   text.Template
	SidebarLacks text.Template
	SidebarMore  text.Template
	SidebarReady text.Template
	Unsaved      text.Template `doc:"The sidebar's first line, while there are unsaved changes."`
	Label        text.Template `doc:"Above a marker."`

	Added, Moved, Removed, RemovedAll, Undone, Discarded, Chosen, PickedUp text.Template
	NoGround, NoMarker, NoSuchMarker, NoneNear, NoneChosen, NoTeam         text.Template
	NothingInSight, Outside, TooMany, NothingToUndo, NoWorld, Usage        text.Template

	Saving, Saved, SavedUnfinished, SavedSilent, NotSaved, NotKnown, Conflict, WouldBreak, LeftUnsaved text.Template
	Trying, CannotTry, NotInMode, NoMode, NoTrial, InTrial, Interrupted, Crashed                       text.Template

	ToolChoose, ToolHere, ToolThere, ToolMove, ToolRemove, ToolUndo, ToolTry, ToolSave, MenuTitle text.Template

	HelpEdit, HelpList, HelpAdd, HelpMove, HelpRemove, HelpTp, HelpUndo text.Template
	HelpWorld, HelpTry, HelpSave, HelpDiscard, HelpLeave                text.Template
}

// Section is the editor's part of the config.
var Section = config.Define("messages.map-editor", Messages{
	WhichGame: "&cType /map edit, then one of these, then a map: &e{games}",
	WhichMap:  "&cName one of the maps of {game}: &e{maps}",
	NoMaps:    "&c{game} has no map of yours. &7Import one with &eroundhouse ctl map import&7.",
	NoRoom:    "&cNo server has room for the editor just now.",
	Busy:      "&cYou cannot edit a map while you or your party wait for a match.",
	NotOpened: "&c{map} cannot be opened: &7{cause}",

	Welcome: "&6Editing {game}/{map}. &7Jump twice to fly. Use the tools in your hotbar, or &e/map add&7, &e/map move &7and &e/map remove&7. " +
		"Then &e/map try &7and &e/map save&7.",
	Restored:     "&eYour unsaved changes are back. &7/map discard drops them.",
	Has:          "&8 » &f{marker}&7: {count}",
	Lacks:        "&cIt still needs {what}.",
	ModeLacks:    "&eFor the mode {mode}, it needs {what}.",
	Complete:     "&aIt has all that the game needs.",
	SidebarTitle: "&6&l{map}",
	SidebarHas:   "&f{marker} &7{count}",
	SidebarLacks: "&c{marker} {count}/{least}",
	SidebarMore:  "&7{count} more: /map",
	SidebarReady: "&aNothing is lacking",
	Unsaved:      "&eNot saved",
	Label:        "&e{marker} &f{number}",

	Added:          "&aAdded {marker} {number} at {place}.",
	Moved:          "&aMoved {marker} {number} to {place}.",
	Removed:        "&aRemoved {marker} {number}.",
	RemovedAll:     "&aRemoved every {marker}.",
	Undone:         "&aUndid the last change.",
	Discarded:      "&aThe map is as it was last saved. &7/map undo brings your changes back.",
	Chosen:         "&7Your tools now add &f{marker}&7.",
	PickedUp:       "&7Look where &f{marker} {number} &7should go, and use the tool again.",
	NoGround:       "&eThere is no ground under it: a player would fall.",
	NoMarker:       "&cThere is no marker called {marker} here. &7Use one of: &e{markers}",
	NoSuchMarker:   "&cThere is no {marker} {number}. &7The map has {count}.",
	NoneNear:       "&cLook at a marker, or stand next to one.",
	NoneChosen:     "&cChoose a marker first, with the first tool.",
	NoTeam:         "&cSay whose it is, as in &e{marker}-red&c.",
	NothingInSight: "&cLook at a block within {distance} blocks.",
	Outside:        "&cThat is outside the map.",
	TooMany:        "&cA world may have {count} markers.",
	NothingToUndo:  "&cThere is nothing to undo.",
	NoWorld:        "&cGive a world from 1 to {count}.",
	Usage:          "&c{word} does not belong there. &7See &e/help&7.",

	Saving:          "&7Saving...",
	Saved:           "&aSaved. &7The next rounds use it. Processes reached: {count}.",
	SavedUnfinished: "&eSaved, but it is not played until it has {what}.",
	SavedSilent:     "&eProcesses that did not answer: {count}. &7They fetch it when they are back.",
	NotSaved:        "&cIt was not saved: &7{cause}\n&7Your changes are still here.",
	NotKnown:        "&cThe stats service did not answer, so it may not have been saved. &7Your changes are still here: save again.",
	Conflict:        "&cIt was not saved: &7{cause}\n&7Your changes are still here. &e/map save force &7replaces that.",
	WouldBreak:      "&cIt was not saved, since players would lose the map until it has {what}. &e/map save force &7saves it anyway.",
	LeftUnsaved:     "&eYour changes to {map} are not saved. &7/map edit brings them back, for {days} days.",
	Trying:          "&6Trying {map} with {count} bots. &7Nothing counts. &e/leave &7returns to the editor.",
	CannotTry:       "&cIt cannot be played yet: &7{cause}",
	NotInMode:       "&cThe map is not played in that mode. &7Check its markers, its teams, and the key maps in the config.",
	NoMode:          "&cThere is no mode called {mode}. &7Use one of: &e{modes}",
	NoTrial:         "&cA lobby has no round to try. &7Save it to see it.",
	InTrial:         "&cType /leave to return to the editor first.",
	Interrupted:     "&cThe editor was closed: its server is needed.",
	Crashed:         "&cThe game failed on this map. &7The shard's log has the cause.",

	ToolChoose: "&eChoose a marker",
	ToolHere:   "&aAdd it where you stand",
	ToolThere:  "&aAdd it where you look",
	ToolMove:   "&eMove a marker",
	ToolRemove: "&cRemove a marker",
	ToolUndo:   "&7Undo",
	ToolTry:    "&bTry it with bots",
	ToolSave:   "&6Save",
	MenuTitle:  "Markers",

	HelpEdit:    "Set up a map's markers",
	HelpList:    "List the markers, and what is lacking",
	HelpAdd:     "Add a marker where you stand, or with 'there' where you look",
	HelpMove:    "Move the nearest of a kind, or a numbered one, here or 'there'",
	HelpRemove:  "Remove the marker that you look at, a numbered one, or 'all' of a kind",
	HelpTp:      "Go to a marker",
	HelpUndo:    "Undo the last change",
	HelpWorld:   "Go to another of the map's worlds",
	HelpTry:     "Play a round on it with bots, without saving",
	HelpSave:    "Save it for every server",
	HelpDiscard: "Drop the unsaved changes",
	HelpLeave:   "End the trial round, or close the editor",
})
