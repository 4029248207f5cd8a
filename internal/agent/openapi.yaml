openapi: 3.0.3
info:
  title: Roundhouse agent
  version: 1.0.0
  description: |
    What `roundhouse agent` serves to the game server beside it. A server needs four calls:
    `PUT /v1/server`, `GET /v1/matches`, and a match's `ready` and `result`.

    Within `/v1/`, calls, optional fields and types of event are only ever added. Ignore the
    fields and events that you do not know. The agent refuses a field that it does not know.
servers:
  - url: http://127.0.0.1:8090
security:
  - {}
  - token: []
paths:
  /v1/openapi.json:
    get:
      summary: This description
      responses:
        "200": {description: An OpenAPI document, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/server:
    put:
      summary: Describe the server, and show that it is alive
      description: Call it at least every 5 s, and only while the game's own thread runs.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Server"}}}
      responses:
        "200":
          description: How the shard stands
          content:
            application/json:
              schema:
                type: object
                required: [shard, agent, state]
                properties:
                  shard: {type: string, description: The shard's id in the network.}
                  agent: {type: string, description: "Changes when the agent restarts. Then confirm each connected player again."}
                  state: {type: string, enum: [ready, draining, drained], description: "Once `drained`, nothing is left and the server may exit."}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Say that the server is stopping now
      description: Its matches are aborted, and their players queue again.
      responses: &done
        "200": {description: Done, content: {application/json: {schema: {type: object, properties: {}}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/matches:
    get:
      summary: List the server's matches
      description: A match is listed until it has a result or is aborted. A seat is listed until its player has left for good.
      parameters:
        - {$ref: "#/components/parameters/wait"}
        - {name: after, in: query, schema: {type: string}, description: "The last answer's `cursor`. Without it, a change is one since the agent's last answer to anyone."}
      responses:
        "200":
          description: All of them, oldest first
          content:
            application/json:
              schema:
                type: object
                required: [items, cursor]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Match"}}
                  cursor: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /v1/matches/{id}/ready:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      summary: Have the match's players sent
      description: Safe to repeat.
      responses: *done
  /v1/matches/{id}/state:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      summary: Say how far the round has come, or who is out of it
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              minProperties: 1
              properties:
                state: {type: string, enum: [lobby, countdown, active, endgame], description: The round's length counts from the first `active`.}
                out:
                  type: array
                  items: {$ref: "#/components/schemas/UUID"}
                  description: All who are out. The others do not read their chat, and they may leave without penalty.
      responses: *done
  /v1/matches/{id}/result:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      summary: End the match
      description: Safe to repeat. The first result that is accepted stands.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}
      responses:
        "200":
          description: The agent has it, and sends it until the archive does
          content:
            application/json:
              schema:
                type: object
                required: [stored]
                properties:
                  stored: {type: boolean, description: Whether the archive has confirmed it.}
        default: {$ref: "#/components/responses/Error"}
  /v1/players/{uuid}:
    parameters: [{$ref: "#/components/parameters/uuid"}]
    put:
      summary: Confirm a login against a seat
      description: Call it before the player enters the world. A repeat for the same `connection` only updates it.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                connection: {type: string, maxLength: 64, description: Tells this connection from the player's others.}
                address: {type: string, description: "The IP address that the proxy forwarded. Address bans need it, and so do staff in offline mode."}
                locale: {type: string, maxLength: 64, description: "The client's, such as `es_mx`."}
      responses:
        "200":
          description: Whether they may come in
          content:
            application/json:
              schema:
                type: object
                required: [admitted]
                properties:
                  admitted: {type: boolean}
                  refusal: {$ref: "#/components/schemas/Text"}
                  match: {type: string}
                  seat: {$ref: "#/components/schemas/Seat"}
                  commands: {type: array, items: {type: string}, description: The first words of the network's commands that they may use.}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Say that a connection has closed
      description: The seat is kept for a rejoin, unless the player is out.
      parameters:
        - {name: connection, in: query, schema: {type: string}, description: Nothing happens if the player has a newer one.}
      responses: *done
  /v1/players/{uuid}/chat:
    parameters: [{$ref: "#/components/parameters/uuid"}]
    post:
      summary: Pass on a line of chat
      description: Do not show it. It comes back as a `message` event for each who may read it.
      requestBody: &typed
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [line]
              properties:
                line: {type: string, maxLength: 32767}
      responses: *done
  /v1/players/{uuid}/command:
    parameters: [{$ref: "#/components/parameters/uuid"}]
    post:
      summary: Pass on a command, with or without its slash
      description: Its answers come as events, also if the network does not know it either.
      requestBody: *typed
      responses: *done
  /v1/events:
    get:
      summary: Take what the server should do
      description: An event that is not taken within 30 s is dropped.
      parameters:
        - {$ref: "#/components/parameters/wait"}
        - {name: after, in: query, schema: {type: string}, description: "The last answer's `cursor`, or empty at first. Without it, each event is given only once."}
      responses:
        "200":
          description: The events, in order
          content:
            application/json:
              schema:
                type: object
                required: [items, cursor]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Event"}}
                  cursor: {type: string}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "`ROUNDHOUSE_AGENT_TOKEN`, if the agent has one."}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    uuid: {name: uuid, in: path, required: true, schema: {$ref: "#/components/schemas/UUID"}}
    wait: {name: wait, in: query, allowEmptyValue: true, schema: {type: string}, description: "Holds the answer until a change, for this long at most: `20` or `20s`. Empty, or more than 25 s, is 25 s."}
  responses:
    Error:
      description: The call changed nothing. Only `unavailable` is worth a retry.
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
                  code: {type: string, enum: [bad_request, unauthorized, forbidden, not_found, no_match, no_player, method_not_allowed, match_over, too_large, unavailable]}
                  field: {type: string, description: "What is at fault, such as `games[0].minPlayers`."}
                  message: {type: string}
  schemas:
    UUID: {type: string, minLength: 32, maxLength: 36}
    Name: {type: string, pattern: "^[a-z0-9][a-z0-9_-]{0,31}$"}
    Server:
      type: object
      required: [capacity, protocols, games]
      properties:
        capacity: {type: integer, minimum: 0, maximum: 1000, description: Most matches at once.}
        protocols: {type: array, minItems: 1, maxItems: 64, items: {type: integer, minimum: 1}, description: The protocol numbers of the clients that it takes.}
        games: {type: array, minItems: 1, maxItems: 27, items: {$ref: "#/components/schemas/Game"}}
        instance: {type: string, maxLength: 64, description: "New at each start of the server. When it changes, the matches that were ready are aborted."}
        confirmsLogins: {type: boolean, description: "It calls `/v1/players/{uuid}`. Otherwise a player who was sent and has left their lobby is taken to have arrived."}
        reportsStates: {type: boolean, description: "It calls `state`. Otherwise a round is active once all have arrived."}
        draining: {type: boolean, description: It wants no new matches.}
    Game:
      type: object
      description: "`minPlayers` and `maxPlayers` are needed here, or in each mode."
      required: [name]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        title: &title {type: string, maxLength: 64}
        icon: &icon {type: string, description: "An item's name, for the lobby's menu."}
        minPlayers: &players {type: integer, minimum: 1, maximum: 100}
        maxPlayers: *players
        teamSize: &teamSize {type: integer, minimum: 0, maximum: 100, description: "Most players on a team. With 0, everyone plays alone."}
        rated: {type: boolean}
        maps: &names {type: array, maxItems: 64, items: {$ref: "#/components/schemas/Name"}}
        aliases: *names
        stats:
          type: array
          maxItems: 16
          description: The game's own figures. Each that is listed has a leaderboard.
          items:
            type: object
            required: [name]
            properties:
              name: {type: string, pattern: "^[a-z][a-z0-9_-]{0,31}$"}
              title: *title
        modes: {type: array, maxItems: 27, items: {$ref: "#/components/schemas/Mode"}, description: The first is the default.}
    Mode:
      type: object
      description: What it leaves out is its game's.
      required: [name]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        title: *title
        icon: *icon
        minPlayers: *players
        maxPlayers: *players
        teamSize: *teamSize
        rated: {type: boolean}
        maps: *names
    Match:
      type: object
      required: [id, round, game, mode, map, private, ready, seats]
      properties:
        id: {type: string}
        round: {type: integer}
        game: {type: string}
        mode: {type: string, description: Empty in a game without modes.}
        map: {type: string, description: "The players' vote, or one at random. Empty in a game without maps."}
        private: {type: boolean, description: "A party's own match, which earns nothing."}
        ready: {type: boolean}
        seats: {type: array, items: {$ref: "#/components/schemas/Seat"}, description: "In random order, with a party side by side. None is ever added."}
    Seat:
      type: object
      required: [uuid, name, team, party]
      properties:
        uuid: {$ref: "#/components/schemas/UUID"}
        name: {type: string}
        team: {type: integer, description: "From 1, or 0 without teams."}
        party: {type: string, description: Equal for those who queued together.}
    Result:
      type: object
      required: [outcome]
      properties:
        outcome: {type: string, enum: [won, draw, aborted]}
        reason: {type: string, maxLength: 200}
        players:
          type: array
          maxItems: 100
          description: "Whoever is left out shares their team's `won` and `placement`, or else comes after all who are placed."
          items:
            type: object
            required: [uuid]
            properties:
              uuid: {$ref: "#/components/schemas/UUID"}
              won: {type: boolean, description: "If nobody has it in a round that is `won`, those placed first won."}
              placement: {type: integer, minimum: 0, maximum: 100, description: From 1. Ratings follow it.}
              kills: {type: integer, minimum: 0, maximum: 1000000}
              deaths: {type: integer, minimum: 0, maximum: 1000000}
              score: &figure {type: integer, minimum: -1000000000, maximum: 1000000000}
              stats: {type: object, maxProperties: 16, additionalProperties: *figure}
    Event:
      type: object
      required: [type]
      properties:
        type:
          type: string
          description: |
            - `message`: show `player` the `text`.
            - `plugin-message`: send `data` on `channel`, through the connection of `player`.
            - `disconnect`: close that connection, with the `text`.
            - `start`: an admin wants `match` to begin now.
        player: {$ref: "#/components/schemas/UUID"}
        connection: {type: string, description: Drop the event if the player now has another.}
        match: {type: string}
        text: {$ref: "#/components/schemas/Text"}
        channel: {type: string}
        data: {type: string, format: byte}
    Text:
      type: object
      required: [plain, legacy, json]
      properties:
        plain: {type: string}
        legacy: {type: string, description: With § codes.}
        json: {type: string, description: "A JSON text component, with its clicks under the names of both 1.21.4 and later releases."}
