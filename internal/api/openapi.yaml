openapi: 3.0.3
info:
  title: Roundhouse
  version: "1"
  description: >-
    The live state and the history of a Roundhouse network. Routes under /api/v1/admin/ need the admin token, or an API
    key or a sign-in with one of the permissions that the served copy of this file lists in x-permissions. The public
    listener has them only for the console, and only if the config says so. A page has at most 200 items, and a request's body at most 16 KiB. Times are UTC.
    Later builds may add fields and routes.
  license: {name: Apache-2.0}
tags:
  - {name: public}
  - {name: admin}
paths:
  /api/v1/openapi.json:
    get:
      operationId: getDescription
      tags: [public]
      summary: This document, with the routes of the listener that serves it
      responses:
        "200": {description: The document, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/network:
    get:
      operationId: getNetwork
      tags: [public]
      summary: The network in a few numbers
      parameters:
        - {name: game, in: query, schema: {type: string}, description: "A game on other software. The shards and free slots are then its servers'. Otherwise the counts of shards leave such servers out."}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Network"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/games:
    get:
      operationId: listGames
      tags: [public]
      summary: The games on offer, with their modes
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Games"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/shards:
    get:
      operationId: listShards
      tags: [public]
      summary: Live shards, by id
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Shards"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queues:
    get:
      operationId: listQueues
      tags: [public]
      summary: How many players wait for each game and mode
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Queues"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/matches:
    get:
      operationId: listMatches
      tags: [public]
      summary: Live matches, newest first
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Matches"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/rounds:
    get:
      operationId: listRounds
      tags: [public]
      summary: Finished rounds, newest first
      parameters:
        - $ref: "#/components/parameters/Game"
        - $ref: "#/components/parameters/Mode"
        - $ref: "#/components/parameters/RoundOrder"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Rounds"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/rounds/{round}:
    get:
      operationId: getRound
      tags: [public]
      summary: One finished round
      parameters:
        - {name: round, in: path, required: true, description: Its number, schema: {type: integer, format: int64, minimum: 1}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Round"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/rounds/{round}/replay:
    get:
      operationId: getReplay
      tags: [public]
      summary: A round as seen from above; not found if it was private, or its replay is not kept
      parameters:
        - {name: round, in: path, required: true, description: Its number, schema: {type: integer, format: int64, minimum: 1}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/pictures/{digest}:
    get:
      operationId: getPicture
      tags: [public]
      summary: A replay's map from above, north up, with a pixel for each block
      parameters:
        - {name: digest, in: path, required: true, description: "The map's digest, from a track", schema: {type: string}}
      responses:
        "200": {description: OK, content: {image/png: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/players/{name}:
    get:
      operationId: getPlayer
      tags: [public]
      summary: A player's profile
      parameters:
        - $ref: "#/components/parameters/Name"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/players/{name}/rounds:
    get:
      operationId: listPlayerRounds
      tags: [public]
      summary: A player's rounds, newest first
      parameters:
        - $ref: "#/components/parameters/Name"
        - $ref: "#/components/parameters/Game"
        - $ref: "#/components/parameters/Mode"
        - $ref: "#/components/parameters/RoundOrder"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Rounds"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/players/{name}/ratings:
    get:
      operationId: listPlayerRatings
      tags: [public]
      summary: A player's rating after each rated round that is kept, newest first
      parameters:
        - $ref: "#/components/parameters/Name"
        - $ref: "#/components/parameters/Game"
        - $ref: "#/components/parameters/Mode"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Ratings"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/leaderboards/{game}:
    get:
      operationId: getLeaderboard
      tags: [public]
      summary: A leaderboard, best first
      parameters:
        - {name: game, in: path, required: true, description: The game's name, schema: {type: string}}
        - $ref: "#/components/parameters/Mode"
        - {name: stat, in: query, description: "wins, kills, score, rating in a rated mode, or one of the game's own", schema: {type: string, default: wins}}
        - {name: period, in: query, description: "all, month, week, or one such as 2026-11 or 2026-W48", schema: {type: string, default: all}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Leaderboard"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/rounds/{round}/journal:
    get:
      operationId: getJournal
      tags: [admin]
      summary: A round's journal, with the result that it should give
      security: [{token: []}]
      parameters:
        - {name: round, in: path, required: true, description: Its number, schema: {type: integer, format: int64, minimum: 1}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Journal"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/status:
    get:
      operationId: getStatus
      tags: [admin]
      summary: The network's numbers, and every server
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/matches:
    get:
      operationId: adminListMatches
      tags: [admin]
      summary: Live matches, newest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Matches"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/matches/{match}/stop:
    post:
      operationId: stopMatch
      tags: [admin]
      summary: Abort a match
      description: Answers once the match has ended. Its round is stored as aborted.
      security: [{token: []}]
      parameters:
        - {name: match, in: path, required: true, description: Its round number or its id, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Match"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/shards/{shard}/drain:
    post:
      operationId: drainShard
      tags: [admin]
      summary: Drain a shard
      description: Answers once the shard takes no new match. It exits when its own have ended.
      security: [{token: []}]
      parameters:
        - {name: shard, in: path, required: true, description: Its id, schema: {type: string}}
        - {name: migrate, in: query, description: Move its matches to other shards as those have room, schema: {type: boolean}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Shard"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/players:
    get:
      operationId: listOnlinePlayers
      tags: [admin]
      summary: The players who are online, by name
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/OnlinePlayers"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/players/{name}:
    get:
      operationId: getPlayerStanding
      tags: [admin]
      summary: Whether a player is online or staff, and the ban and the mute that they are under
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Name"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/PlayerStanding"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: erasePlayer
      tags: [admin]
      summary: Erase a player's data
      description: Their rounds stay, with an anonymous line. It is refused with 409 while they have a seat in a match.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Name"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Erasure"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/backup:
    get:
      operationId: getBackup
      tags: [admin]
      summary: A consistent copy of the archive, as a gzipped tar file
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/gzip: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/events:
    get:
      operationId: streamEvents
      tags: [admin]
      summary: Rounds, joins and leaves, public chat, reports and moderation, as server-sent events
      description: The data of each is an Event. Without an id to resume from, the stream starts from now.
      security: [{token: []}]
      parameters:
        - {name: Last-Event-ID, in: header, description: The last event that the client has; 0 for all that are kept, schema: {type: string}}
        - {name: after, in: query, description: The same as the header, schema: {type: string}}
        - {name: types, in: query, description: "Keeps only these, as in chat.message,round.*", schema: {type: string}}
      responses:
        "200": {description: OK, content: {text/event-stream: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/webhooks:
    get:
      operationId: listWebhooks
      tags: [admin]
      summary: How each webhook of the config stands
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Webhook"}}}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/chat:
    post:
      operationId: postChat
      tags: [admin]
      summary: Show a line in every lobby, which gives no event
      security: [{token: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BridgeLine"}}}}
      responses:
        "200": {description: The line as it is shown, content: {application/json: {schema: {$ref: "#/components/schemas/BridgeLine"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/actions:
    get:
      operationId: listActions
      tags: [admin]
      summary: The moderation log, newest first
      security: [{token: []}]
      parameters:
        - {name: player, in: query, description: Keeps what was done to or by this player, schema: {type: string}}
        - {name: kind, in: query, schema: {$ref: "#/components/schemas/Kind"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Actions"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: takeAction
      tags: [admin]
      summary: Moderate a player or the network
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Action"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/rounds/{round}/replay:
    get:
      operationId: getReplayForStaff
      tags: [admin]
      summary: A round as seen from above, even if it was private
      security: [{token: []}]
      parameters:
        - {name: round, in: path, required: true, description: Its number, schema: {type: integer, format: int64, minimum: 1}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/reports:
    get:
      operationId: listReports
      tags: [admin]
      summary: Reports with their chat, newest first
      security: [{token: []}]
      parameters:
        - {name: state, in: query, schema: {type: string, enum: [open, closed]}}
        - {name: player, in: query, description: Keeps the reports on or by this player, schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Reports"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/reports/{number}:
    get:
      operationId: getReport
      tags: [admin]
      summary: One report
      security: [{token: []}]
      parameters:
        - {name: number, in: path, required: true, schema: {type: integer, format: int64}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/reports/{number}/close:
    post:
      operationId: closeReport
      tags: [admin]
      summary: Mark a report as dealt with
      security: [{token: []}]
      parameters:
        - {name: number, in: path, required: true, schema: {type: integer, format: int64}}
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {reason: {type: string, maxLength: 256}, by: {type: string, maxLength: 256}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/bans:
    get:
      operationId: listBans
      tags: [admin]
      summary: The bans in force, newest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Actions"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/address-bans:
    get:
      operationId: listAddressBans
      tags: [admin]
      summary: The bans of addresses in force, newest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Actions"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/admins:
    get:
      operationId: listAdmins
      tags: [admin]
      summary: The admins beside those of the config, newest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Actions"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/import:
    post:
      operationId: importActions
      tags: [admin]
      summary: Add another server's bans, whitelist and operators; safe to repeat
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Import"}}}}
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Imported"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/maps:
    get:
      operationId: listMaps
      tags: [admin]
      summary: The stored maps, by game and name
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Maps"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/map-previews/{game}:
    post:
      operationId: previewMap
      tags: [admin]
      summary: Convert a file of any format to a map of a game, and store nothing
      parameters:
        - {name: game, in: path, required: true, description: A game or lobby, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MapUpload"}}}}
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/MapPreview"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/maps/{game}/{name}/picture:
    get:
      operationId: getMapPicture
      tags: [admin]
      summary: A picture of one world of a stored map
      parameters:
        - {name: game, in: path, required: true, description: A game or lobby, schema: {type: string}}
        - {name: name, in: path, required: true, schema: {type: string}}
        - {name: world, in: query, schema: {type: integer, minimum: 1, default: 1}}
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: object, required: [picture], properties: {picture: {type: string, format: byte, description: A PNG}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/maps/{game}/{name}:
    parameters:
      - {name: game, in: path, required: true, description: A game or lobby, schema: {type: string}}
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getMap
      tags: [admin]
      summary: A stored map's files
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/MapFiles"}}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: putMap
      tags: [admin]
      summary: Store a map for every host
      description: If any process's config would not load with it, nothing changes, and the answer is 422.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MapFiles"}}}}
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/MapChange"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: removeMap
      tags: [admin]
      summary: Remove a stored map
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/MapChange"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/mutes:
    get:
      operationId: listMutes
      tags: [admin]
      summary: The mutes in force, newest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Actions"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/whitelist:
    get:
      operationId: listWhitelist
      tags: [admin]
      summary: The players on the whitelist, newest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Actions"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/reload:
    post:
      operationId: reload
      tags: [admin]
      summary: Have every process read its config file again
      description: If any process finds a fault, none reloads, and the answer is 422.
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Reloaded"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/groups:
    get:
      operationId: listGroups
      tags: [admin]
      summary: The config's groups, heaviest first
      security: [{token: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Groups"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/grants:
    get:
      operationId: listGrants
      tags: [admin]
      summary: The grants in force
      security: [{token: []}]
      parameters:
        - {name: group, in: query, description: Keeps only this group, schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Grants"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: addGrants
      tags: [admin]
      summary: Make up to 100 grants, all or none
      security: [{token: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/GrantOrders"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/GrantOutcomes"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/players/{name}/groups:
    get:
      operationId: getPlayerGroups
      tags: [admin]
      summary: A player's groups and grants
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Name"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/PlayerGroups"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: addToGroup
      tags: [admin]
      summary: Put a player in a group
      description: >-
        Safe to repeat. A new id adds its time to what is left, and a used one changes nothing. Without an id the grant
        lasts for that time from now, unless it would last longer anyway. The player need not ever have joined.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Name"
        - {name: Idempotency-Key, in: header, description: Stands for a missing id, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/GrantOrder"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/GrantOutcome"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/players/{name}/groups/{group}:
    delete:
      operationId: removeFromGroup
      tags: [admin]
      summary: Take a player out of a group; safe to repeat
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Name"
        - {name: group, in: path, required: true, schema: {type: string}}
        - {name: reason, in: query, description: For the log, schema: {type: string}}
        - {name: by, in: query, description: Who the log says did it, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/GrantOutcome"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/keys:
    get:
      operationId: listKeys
      tags: [admin]
      summary: The API keys, without their secrets
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Keys"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: addKey
      tags: [admin]
      summary: Make an API key, which no key may do
      security: [{token: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/KeyOrder"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/keys/{key}:
    delete:
      operationId: revokeKey
      tags: [admin]
      summary: End an API key
      security: [{token: []}]
      parameters:
        - {name: key, in: path, required: true, schema: {type: string}}
        - {name: by, in: query, description: Who the log says did it, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/sign-in-links:
    post:
      operationId: addSignInLink
      tags: [admin]
      summary: Make a link that signs a player in to the console once; for the admin token alone
      security: [{token: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SignInLinkOrder"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SignInLink"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/sign-in:
    post:
      operationId: signIn
      tags: [admin]
      summary: Trade a link's code for the console's cookie
      security: []
      parameters:
        - {name: Roundhouse-Console, in: header, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SignInCode"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/session:
    get:
      operationId: getSession
      tags: [admin]
      summary: Who the caller is, and what they may do now
      security: [{token: []}, {console: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: signOut
      tags: [admin]
      summary: End the caller's sign-in
      security: [{console: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SignIn"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/sign-ins:
    get:
      operationId: listSignIns
      tags: [admin]
      summary: Who is signed in to the console
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SignIns"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/admin/sign-ins/{id}:
    delete:
      operationId: revokeSignIn
      tags: [admin]
      summary: End a sign-in
      security: [{token: []}]
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: by, in: query, description: Who the log says did it, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SignIn"}}}}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: The value of ROUNDHOUSE_ADMIN_TOKEN or an API key}
    console: {type: apiKey, in: cookie, name: roundhouse_console, description: "A sign-in, which admin routes take in place of a token. All but GET also need the header Roundhouse-Console."}
  parameters:
    Limit: {name: limit, in: query, description: A value above 200 counts as 200, schema: {type: integer, minimum: 1, default: 50}}
    Cursor: {name: cursor, in: query, description: The previous page's next, schema: {type: string}}
    Mode: {name: mode, in: query, description: "One of the game's modes; default names its first", schema: {type: string}}
    RoundOrder: {name: order, in: query, description: Puts first the last round to start or to end, schema: {type: string, enum: [started, ended], default: started}}
    Game: {name: game, in: query, description: Keeps only this game's rounds, schema: {type: string}}
    Name: {name: name, in: path, required: true, description: A UUID or a name in any letter case, schema: {type: string}}
  responses:
    Error:
      description: What went wrong
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [code, message]
                properties:
                  code: {type: string, enum: [bad_request, unauthorized, forbidden, not_found, method_not_allowed, conflict, too_large, too_many_requests, bad_config, bad_map, unavailable]}
                  message: {type: string}
  schemas:
    Grantee:
      type: object
      properties:
        name: {type: string}
        uuid: {type: string, format: uuid}
    Grant:
      type: object
      required: [player, group]
      properties:
        player: {$ref: "#/components/schemas/Grantee"}
        group: {type: string}
        until: {type: string, format: date-time, description: "Absent for a grant that never ends"}
        at: {type: string, format: date-time}
        by: {type: string}
        reason: {type: string}
    Grants:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Grant"}}
        next: {$ref: "#/components/schemas/Next"}
    GrantOrder:
      type: object
      required: [group]
      properties:
        group: {type: string}
        for: {type: string, description: "A time such as 30d, or a date; without it, for good"}
        id: {type: string, description: "Names a purchase, in up to 256 characters"}
        reason: {type: string}
        by: {type: string}
    GrantOfMany:
      type: object
      required: [player, group]
      properties:
        player: {$ref: "#/components/schemas/Grantee"}
        group: {type: string}
        for: {type: string, description: "A time such as 30d, or a date; without it, for good"}
        id: {type: string, description: "Names a purchase, in up to 256 characters"}
        reason: {type: string}
        by: {type: string}
    GrantOrders:
      type: object
      required: [grants]
      properties:
        grants: {type: array, minItems: 1, maxItems: 100, items: {$ref: "#/components/schemas/GrantOfMany"}}
    GrantOutcome:
      type: object
      required: [player, group, changed, repeated]
      properties:
        player: {$ref: "#/components/schemas/Grantee"}
        group: {type: string}
        until: {type: string, format: date-time, description: "Absent for a grant that never ends"}
        at: {type: string, format: date-time}
        by: {type: string}
        reason: {type: string}
        changed: {type: boolean}
        repeated: {type: boolean, description: "The id had been used; the grant is as that use left it"}
        still: {type: boolean, description: "After a removal: the config or another group keeps them in it"}
    GrantOutcomes:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/GrantOutcome"}}
        next: {$ref: "#/components/schemas/Next"}
    Group:
      type: object
      required: [name, prefix, color, weight, inherits, permissions, members, grantable]
      properties:
        name: {type: string}
        prefix: {type: string, description: "Without its colours"}
        color: {type: string}
        weight: {type: integer}
        inherits: {type: array, items: {type: string}}
        permissions: {type: array, items: {type: string}}
        members: {type: integer, description: "How many grants of it are in force"}
        grantable: {type: boolean, description: "Whether the caller may grant it"}
    Groups:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Group"}}
        next: {$ref: "#/components/schemas/Next"}
    PlayerGroups:
      type: object
      required: [player, groups, staff, grants]
      properties:
        player: {$ref: "#/components/schemas/Grantee"}
        groups: {type: array, items: {type: string}, description: "With those from the config and those inherited"}
        staff: {type: boolean}
        grants: {type: array, items: {$ref: "#/components/schemas/Grant"}}
    KeyOrder:
      type: object
      required: [name, scopes]
      properties:
        name: {type: string, description: "Up to 32 letters, digits and dashes"}
        scopes: {type: array, items: {type: string}, description: "Permissions, with wildcards as in a group"}
        by: {type: string}
    Key:
      type: object
      required: [name, scopes, by, at]
      properties:
        name: {type: string}
        scopes: {type: array, items: {type: string}}
        by: {type: string}
        at: {type: string, format: date-time}
        key: {type: string, description: "Only in the answer that makes it"}
    Keys:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Key"}}
        next: {$ref: "#/components/schemas/Next"}
    SignInLinkOrder:
      type: object
      required: [player]
      properties:
        player: {type: string}
        by: {type: string}
    SignInLink:
      type: object
      required: [url, expires]
      properties:
        url: {type: string}
        expires: {type: string, format: date-time}
    SignInCode:
      type: object
      required: [code]
      properties:
        code: {type: string}
    SignIn:
      type: object
      required: [id, player, by, at, expires]
      properties:
        id: {type: string}
        player: {$ref: "#/components/schemas/Grantee"}
        by: {type: string, description: "Who asked for the link"}
        at: {type: string, format: date-time}
        expires: {type: string, format: date-time}
    SignIns:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/SignIn"}}
        next: {$ref: "#/components/schemas/Next"}
    Session:
      type: object
      required: [id, name, groups, permissions]
      properties:
        id: {type: string}
        name: {type: string}
        uuid: {type: string, format: uuid}
        groups: {type: array, items: {type: string}}
        permissions: {type: array, items: {type: string}, description: "Without wildcards"}
        expires: {type: string, format: date-time}
    Next: {type: string, nullable: true, description: The cursor of the following page; null on the last}
    Event:
      type: object
      required: [id, type, at, data]
      properties:
        id: {type: string, description: Digits that never change and are never used again}
        type: {type: string, example: round.finished}
        at: {type: string, format: date-time}
        data: {type: object, description: "Depends on the type: see docs/events.md"}
    Webhook:
      type: object
      required: [name, format, events, waiting]
      properties:
        name: {type: string}
        format: {type: string, enum: [json, discord]}
        events: {type: array, items: {type: string}}
        waiting: {type: integer, description: Events that it has yet to take}
        failure: {type: string, description: What went wrong with its last post}
        secret: {type: string, description: What its JSON is signed with if the config gives no secret}
    BridgeLine:
      type: object
      required: [name, message]
      properties:
        name: {type: string, maxLength: 32}
        message: {type: string, maxLength: 256}
        source: {type: string, maxLength: 32, default: Discord}
    Journal:
      type: object
      required: [result, journal]
      properties:
        result: {type: object, description: "As in Round, without winners and ranked"}
        journal: {type: string, format: byte}
    Replay:
      type: object
      required: [round, state]
      properties:
        round: {type: integer, format: int64}
        state: {type: string, enum: [ready, pending, failed, blocked], description: Only a ready one has a track}
        notice: {type: string, description: "Why it failed, or that the round was played under other rules"}
        track: {$ref: "#/components/schemas/Track"}
    Track:
      type: object
      required: [version, game, rules, interval, frames, maps, players, deaths]
      properties:
        version: {type: integer, description: Of this format}
        game: {type: string}
        rules: {type: string, description: The rules version that the round was played under}
        interval: {type: integer, description: Milliseconds between frames; the first is the start of play}
        frames: {type: integer}
        maps:
          type: array
          items:
            type: object
            required: [name, digest, x, z]
            properties:
              name: {type: string}
              digest: {type: string, description: Names its picture}
              x: {type: integer, description: The block at the picture's left edge}
              z: {type: integer, description: The block at the picture's top edge}
        players:
          type: array
          items:
            type: object
            required: [name, path]
            properties:
              name: {type: string}
              path:
                type: array
                description: >-
                  For each frame: the map's index, x and z in tenths of a block, yaw in degrees, and health in percent.
                  It is empty while the player is dead or gone.
                items: {type: array, items: {type: integer}}
        deaths:
          type: array
          items:
            type: object
            required: [frame, victim, cause, place]
            properties:
              frame: {type: integer}
              victim: {type: string}
              killer: {type: string}
              cause: {type: string, description: "A Minecraft damage type, such as fall"}
              place: {type: array, items: {type: integer}, description: "The map's index, and x and z in tenths of a block"}
    Network:
      type: object
      required: [players, queued, matches, freeSlots, lobbies, shards, drainingShards, unreachableShards, desiredShards]
      properties:
        players: {type: integer, description: "Online now"}
        queued: {type: integer, description: "Players in queues"}
        matches: {type: integer}
        freeSlots: {type: integer, description: "Matches that ready shards have room for"}
        lobbies: {type: integer}
        shards: {type: integer, description: "Ready ones"}
        drainingShards: {type: integer}
        unreachableShards: {type: integer, description: "Those that no proxy can reach"}
        desiredShards: {type: integer, description: "Ready shards that the load calls for"}
    Status:
      type: object
      allOf: [{$ref: "#/components/schemas/Network"}]
      required: [resultsWaiting, redisFull, maintenance, whitelist, failedLinks, servers]
      properties:
        maintenance: {type: boolean}
        whitelist: {type: boolean, description: Whether it is on}
        redisFull: {type: boolean, description: "Redis is at its maxmemory, and refuses every server's writes"}
        resultsWaiting: {type: integer, description: "Results that the archive has yet to store"}
        servers: {type: array, items: {$ref: "#/components/schemas/Server"}}
        failedLinks:
          type: array
          description: Each lobby or shard that a proxy cannot reach
          items:
            type: object
            required: [proxy, server, address, reason]
            properties:
              proxy: {type: string}
              server: {type: string}
              address: {type: string}
              reason: {type: string}
    Game:
      type: object
      required: [game, title, minPlayers, maxPlayers, modes, stats]
      properties:
        game: {type: string}
        title: {type: string}
        minPlayers: {type: integer, description: In its default mode}
        maxPlayers: {type: integer}
        modes: {type: array, description: "Those on offer, the default first", items: {$ref: "#/components/schemas/Mode"}}
        stats:
          type: array
          description: The game's own
          items:
            type: object
            required: [stat, title]
            properties:
              stat: {type: string}
              title: {type: string}
        objectives: {type: string, description: "What a player's objectives count, if the game names that"}
    Mode:
      type: object
      required: [mode, title, minPlayers, maxPlayers, teamSize, rated, maps]
      properties:
        mode: {type: string, description: "\"default\" in a game that has no modes"}
        title: {type: string, description: Empty in a game that has no modes}
        minPlayers: {type: integer}
        maxPlayers: {type: integer}
        teamSize: {type: integer, description: 0 if everyone plays alone}
        rated: {type: boolean}
        maps: {type: array, items: {type: string}}
    Games:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Game"}}
        next: {$ref: "#/components/schemas/Next"}
    Shard:
      type: object
      required: [id, state, matches, capacity, players]
      properties:
        id: {type: string}
        address: {type: string, description: "Left out on the public listener"}
        state: {type: string, enum: [starting, ready, draining, unreachable, blocked]}
        matches: {type: integer}
        capacity: {type: integer, description: "In matches"}
        players: {type: integer}
    Shards:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Shard"}}
        next: {$ref: "#/components/schemas/Next"}
    Server:
      type: object
      allOf: [{$ref: "#/components/schemas/Shard"}]
      required: [role]
      properties:
        role: {type: string, enum: [proxy, lobby, shard]}
    Queue:
      type: object
      required: [game, mode, players]
      properties:
        game: {type: string}
        mode: {type: string}
        players: {type: integer}
    Queues:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Queue"}}
        next: {$ref: "#/components/schemas/Next"}
    Match:
      type: object
      required: [id, round, game, mode, state, shard, players, bots, private, placed]
      properties:
        id: {type: string}
        round: {type: integer, format: int64}
        game: {type: string}
        mode: {type: string}
        state: {type: string, enum: [LOBBY, COUNTDOWN, ACTIVE, ENDGAME, FINISHED]}
        shard: {type: string}
        players: {type: array, items: {type: string}, description: "Names; those of bots come last"}
        bots: {type: integer}
        private: {type: boolean}
        placed: {type: string, format: date-time}
    Matches:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Match"}}
        next: {$ref: "#/components/schemas/Next"}
    Round:
      type: object
      required: [match, round, game, mode, outcome, reason, winners, ranked, started, ended, ticks, players]
      properties:
        match: {type: string}
        round: {type: integer, format: int64}
        game: {type: string}
        mode: {type: string, description: "A round from before its game had modes is of the default one"}
        map: {type: string}
        outcome: {type: string, enum: [won, draw, aborted]}
        reason: {type: string, description: "What ended it; \"not recorded\" for some rounds of the first release"}
        uncontested: {type: boolean, description: "The win had no rival outside one party, and adds to nobody's wins"}
        winners: {type: array, items: {type: string}}
        ranked: {type: boolean, description: "Whether it counts on leaderboards"}
        rated: {type: boolean, description: "Whether it changed ratings"}
        private: {type: boolean}
        started: {type: string, format: date-time}
        ended: {type: string, format: date-time}
        ticks: {type: integer}
        players: {type: array, items: {$ref: "#/components/schemas/Line"}}
    Rounds:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Round"}}
        next: {$ref: "#/components/schemas/Next"}
    Line:
      type: object
      required: [uuid, name, placement, won, kills, deaths, damageDealt, damageTaken, score, objectives, experience]
      properties:
        uuid: {type: string, format: uuid}
        name: {type: string}
        bot: {type: boolean}
        erased: {type: boolean, description: "The name and UUID are not the player's own"}
        team: {type: string, description: "In a round that has teams"}
        role: {type: string, description: "Their part, in a game that has roles"}
        left: {type: boolean, description: "They left while they were still in the round"}
        stats: {type: object, additionalProperties: {type: integer}, description: "The game's own figures, if it has any"}
        rating: {$ref: "#/components/schemas/Rating"}
        placement: {type: integer}
        won: {type: boolean}
        kills: {type: integer}
        deaths: {type: integer}
        damageDealt: {type: number}
        damageTaken: {type: number}
        score: {type: integer}
        objectives: {type: integer}
        experience: {type: integer}
    Totals:
      type: object
      required: [rounds, wins, kills, deaths, damageDealt, damageTaken, score, objectives, kd]
      properties:
        rounds: {type: integer}
        wins: {type: integer}
        kills: {type: integer}
        deaths: {type: integer}
        damageDealt: {type: number}
        damageTaken: {type: number}
        score: {type: integer}
        objectives: {type: integer}
        stats: {type: object, additionalProperties: {type: integer}, description: "In the totals of one game, its own figures"}
        kd: {type: number, description: "Kills for each death; without a death, the kills"}
    Player:
      type: object
      allOf: [{$ref: "#/components/schemas/Totals"}]
      required: [name, uuid, level, rank, experience, progress, games, ratings]
      properties:
        name: {type: string}
        uuid: {type: string, format: uuid}
        level: {type: integer}
        rank: {type: string}
        experience: {type: integer}
        progress: {type: number, description: "The share of the way to the next level"}
        lastPlayed: {type: string, format: date-time}
        games: {type: object, additionalProperties: {$ref: "#/components/schemas/Totals"}}
        ratings: {type: array, items: {$ref: "#/components/schemas/Rating"}, description: "One for each rated mode played"}
    Rating:
      type: object
      description: A rating as a round left it
      required: [game, mode, rating, change, provisional, rounds, mu, sigma, at]
      properties:
        game: {type: string}
        mode: {type: string}
        rating: {type: integer, description: "40 times mu; a newcomer's is 1000"}
        change: {type: integer, description: In that round}
        division: {type: string, description: Left out while it is provisional}
        provisional: {type: boolean}
        rounds: {type: integer, description: "The player's rated rounds of the mode so far"}
        mu: {type: number, description: "OpenSkill's estimate"}
        sigma: {type: number, description: Its deviation}
        at: {type: string, format: date-time, description: When the round ended}
    Ratings:
      type: object
      required: [items, next]
      properties:
        items:
          type: array
          items:
            type: object
            allOf: [{$ref: "#/components/schemas/Rating"}]
            required: [round]
            properties:
              round: {type: integer, format: int64}
        next: {$ref: "#/components/schemas/Next"}
    Standing:
      type: object
      required: [position, name, uuid, value, round]
      properties:
        position: {type: integer}
        name: {type: string}
        uuid: {type: string, format: uuid}
        value: {type: integer}
        round: {type: integer, format: int64, description: "In which they reached the value"}
        provisional: {type: boolean, description: "On a board of ratings, a newcomer's. These come after the others."}
        division: {type: string, description: "On a board of ratings, unless it is provisional"}
    Leaderboard:
      type: object
      required: [game, mode, stat, stats, period, items, next]
      properties:
        game: {type: string}
        mode: {type: string}
        stats: {type: array, items: {type: string}, description: "What the mode has boards for: wins, rating if it is rated, and any other stat that someone has"}
        stat: {type: string}
        period: {type: string}
        items: {type: array, items: {$ref: "#/components/schemas/Standing"}}
        next: {$ref: "#/components/schemas/Next"}
    OnlinePlayer:
      type: object
      required: [name, uuid, server]
      properties:
        name: {type: string}
        uuid: {type: string, format: uuid}
        server: {type: string}
        queue: {type: string, description: "The game that they wait for, or GAME/MODE"}
        match: {type: string, description: "The match in which they have a seat"}
        visiting: {type: string, description: "The one of the config's servers that they are on. Their server is then their proxy."}
    OnlinePlayers:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/OnlinePlayer"}}
        next: {$ref: "#/components/schemas/Next"}
    Erasure:
      type: object
      required: [name, uuid, rounds]
      properties:
        name: {type: string}
        uuid: {type: string, format: uuid}
        rounds: {type: integer, description: "How many rounds were made anonymous"}
    Kind:
      type: string
      description: Those from report-close on only record what was done by other means, and cannot be ordered.
      enum: [kick, ban, unban, mute, unmute, warn, report, whitelist-add, whitelist-remove, whitelist-on, whitelist-off,
        admin-add, admin-remove, ban-address, unban-address, maintenance-on, maintenance-off, announce, report-close, reload, round-start, round-stop,
        drain, group-add, group-remove, group-end, key-add, key-revoke, sign-in, sign-in-revoke]
    Order:
      type: object
      required: [kind]
      properties:
        kind: {$ref: "#/components/schemas/Kind"}
        player: {type: string, description: A name or a UUID}
        address: {type: string, description: "An IP address, for ban-address and unban-address. Without it, those are on the player and their last address, which no answer shows."}
        reason: {type: string, maxLength: 256, description: Also the text of an announcement}
        for: {type: string, description: "How long a ban or a mute lasts, as in 30m or 7d, or the date on which it ends; without it, for ever"}
        by: {type: string, maxLength: 256, default: an operator}
    Action:
      type: object
      required: [number, at, kind, by]
      properties:
        number: {type: integer, format: int64, description: Its place in the log; 0 for a kick or an announcement that could not be logged}
        at: {type: string, format: date-time}
        kind: {$ref: "#/components/schemas/Kind"}
        by: {type: string}
        player:
          type: object
          properties:
            name: {type: string}
            uuid: {type: string, format: uuid}
        reason: {type: string}
        until: {type: string, format: date-time}
        address: {type: string}
        group: {type: string}
        imported: {type: boolean, description: It was done on another server}
        read: {type: string, format: date-time, description: When a warning was shown to its player}
        round: {type: integer, format: int64, description: The round that a reported player was in}
        moment: {type: integer, format: int64, description: "Milliseconds from the start of that round's replay; left out when 0"}
        report: {type: integer, format: int64, description: The number of the report that this closes}
    Report:
      allOf:
        - $ref: "#/components/schemas/Action"
        - type: object
          required: [chat, closed]
          properties:
            chat:
              type: array
              description: The reported player's last lines of public chat, oldest first. It is empty once they have expired.
              items:
                type: object
                required: [at, text]
                properties:
                  at: {type: string, format: date-time}
                  text: {type: string, description: As it was typed}
                  filtered: {type: boolean, description: Others saw it with words masked}
                  round: {type: integer, format: int64, description: Left out for a line in a lobby}
                  moment: {type: integer, format: int64}
            closed: {type: object, nullable: true, allOf: [{$ref: "#/components/schemas/Action"}]}
    Reports:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Report"}}
        next: {type: string, nullable: true}
    Import:
      type: object
      properties:
        dryRun: {type: boolean}
        actions:
          type: array
          maxItems: 50000
          items:
            type: object
            required: [kind]
            properties:
              kind: {type: string, enum: [ban, ban-address, whitelist-add, admin-add]}
              player: {type: object, properties: {name: {type: string}, uuid: {type: string, format: uuid}}}
              address: {type: string}
              at: {type: string, format: date-time}
              until: {type: string, format: date-time}
              by: {type: string}
              reason: {type: string}
    Imported:
      type: object
      required: [outcomes, whitelisting]
      properties:
        outcomes: {type: array, description: One for each action, items: {type: string, enum: [added, in-force, expired, lifted, invalid]}}
        whitelisting: {type: boolean, description: Whether the whitelist is on}
    Actions:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Action"}}
        next: {$ref: "#/components/schemas/Next"}
    Lacks: {type: array, description: What the map needs before it is played, items: {type: string}}
    Maps:
      type: object
      required: [items, next]
      properties:
        items:
          type: array
          items:
            type: object
            required: [game, name, revision, by, at, lacks]
            properties:
              game: {type: string}
              name: {type: string}
              revision: {type: string, description: Differs whenever any of its files does}
              by: {type: string}
              at: {type: string, format: date-time}
              lacks: {$ref: "#/components/schemas/Lacks"}
        next: {$ref: "#/components/schemas/Next"}
    MapFiles:
      type: object
      required: [worlds]
      properties:
        worlds:
          type: array
          items:
            type: object
            description: An empty one leaves that world as it is stored
            properties:
              blocks: {type: string, format: byte, description: The .rhmap file}
              markers: {type: string, description: Its YAML}
        force: {type: boolean, description: Replaces a stored map that differs}
        by: {type: string}
    MapUpload:
      type: object
      required: [file]
      properties:
        file: {type: string, format: byte, description: "A schematic, a litematic, a structure, a zipped world or a .rhmap file"}
        fileName: {type: string, description: What messages call it}
        yaml: {type: string, format: byte, description: "The markers of a .rhmap file, or else an arena of BedWars1058"}
        world: {type: integer, default: 1, description: Which of the map's worlds it is}
        crop: {type: array, items: {type: integer}, description: "X1, Z1, X2 and Z2 of the only part to keep"}
    MapPreview:
      type: object
      required: [world, worlds, picture, size, markers, lacks, notes]
      properties:
        world:
          type: object
          description: One of the worlds that putMap takes
          properties:
            blocks: {type: string, format: byte}
            markers: {type: string}
        worlds: {type: integer, description: How many a map of the game has}
        picture: {type: string, format: byte, description: A PNG}
        size: {type: array, items: {type: integer}, description: "Along X, Y and Z"}
        markers:
          type: array
          items: {type: object, properties: {name: {type: string}, count: {type: integer}, guessed: {type: boolean}}}
        lacks: {$ref: "#/components/schemas/Lacks"}
        notes: {type: array, items: {type: string}}
    PlayerStanding:
      type: object
      required: [player, online, staff]
      properties:
        player: {type: object, properties: {name: {type: string}, uuid: {type: string, format: uuid}}}
        online: {type: boolean}
        staff: {type: boolean}
        ban: {$ref: "#/components/schemas/Action"}
        mute: {$ref: "#/components/schemas/Action"}
    MapChange:
      type: object
      required: [revision, changed, processes, silent, lacks]
      properties:
        revision: {type: string, description: Empty after a removal}
        changed: {type: boolean}
        processes: {type: integer, description: Those that have the change}
        silent: {type: integer, description: Those that will fetch it when they can}
        lacks: {$ref: "#/components/schemas/Lacks"}
    Reloaded:
      type: object
      required: [processes, silent, versions]
      properties:
        processes: {type: integer, description: Those that have the new config}
        silent: {type: integer, description: Those that did not answer in time}
        versions: {type: integer, description: How many different files were read}
