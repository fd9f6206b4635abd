openapi: 3.1.0
info:
  title: Footfall control routes
  version: "1"
  description: >-
    With these a game's backend runs matches on a Footfall server. `serve --control-token-file`
    turns them on, and backends.md is the guide. A later version may add keys to any answer. In a
    request, null counts as a missing key, and an unknown key is refused.
servers:
  - url: http://127.0.0.1:27501
    description: The admin port
security:
  - controlToken: []

paths:
  /v1/sessions/{name}:
    parameters:
      - $ref: "#/components/parameters/name"
    put:
      operationId: createSession
      summary: Create a session
      description: >-
        Answers once the level is loaded and the session would survive a crash. The same call again
        is harmless, even after the session has ended.
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Order" }
      responses:
        "200": { $ref: "#/components/responses/Session", description: It existed already }
        "201": { $ref: "#/components/responses/Session", description: It has been created }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "409": { $ref: "#/components/responses/Error", description: It exists with other settings }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Error", description: The level does not load }
        "429": { $ref: "#/components/responses/Error", description: The server has no room }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: getSession
      summary: Read a session's state, or its result
      responses:
        "200": { $ref: "#/components/responses/Session" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: endSession
      summary: End a session
      description: Answers once it has ended. For one that had ended before, it changes nothing.
      responses:
        "200":
          description: The session
          content:
            application/json:
              schema: { $ref: "#/components/schemas/EndedSession" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/sessions/{name}/tokens:
    parameters:
      - $ref: "#/components/parameters/name"
    post:
      operationId: mintToken
      summary: Mint a connect token, which makes one connection
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Grant" }
      responses:
        "200":
          description: The token
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Token" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Error", description: That id has been kicked }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Ended" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/sessions/{name}/messages:
    parameters:
      - $ref: "#/components/parameters/name"
    post:
      operationId: sendMessage
      summary: Send the script a message, which reaches `on.message` with no player
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Message" }
      responses:
        "200":
          description: The game has had it, and it is in the recording
          content:
            application/json:
              schema:
                type: object
                required: [tick]
                properties:
                  tick: { type: integer, description: The tick that it is an input of }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Ended" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/sessions/{name}/players/{client_id}:
    parameters:
      - $ref: "#/components/parameters/name"
      - name: client_id
        in: path
        required: true
        schema: { $ref: "#/components/schemas/Decimal" }
    delete:
      operationId: kickPlayer
      summary: Kick a player or a spectator, and refuse that id for the rest of the session
      responses:
        "200":
          description: The id is refused from now on
          content:
            application/json:
              schema:
                type: object
                required: [was_present]
                properties:
                  was_present:
                    type: boolean
                    description: Whether it was connected, or had a place kept for it
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409":
          $ref: "#/components/responses/Error"
          description: The session has ended, or already refuses 4,096 ids
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/results:
    get:
      operationId: listResults
      summary: List the sessions that have ended, in that order
      parameters:
        - name: after
          in: query
          description: The `cursor` of an earlier answer. Without it, the list starts at the oldest
          schema: { $ref: "#/components/schemas/Decimal" }
      responses:
        "200":
          description: Up to 100 sessions
          content:
            application/json:
              schema:
                type: object
                required: [results, cursor, more]
                properties:
                  results:
                    type: array
                    items: { $ref: "#/components/schemas/EndedSession" }
                  cursor: { $ref: "#/components/schemas/Decimal", description: For the next call }
                  more: { type: boolean, description: Whether that call has results already }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "503": { $ref: "#/components/responses/Unavailable" }

components:
  securitySchemes:
    controlToken: { type: http, scheme: bearer, description: The text of the token file }

  parameters:
    name:
      name: name
      in: path
      required: true
      description: 1 to 64 bytes of UTF-8 with no control characters, percent-encoded
      schema: { type: string, minLength: 1, maxLength: 64 }

  responses:
    Session:
      description: The session
      content:
        application/json:
          schema:
            oneOf:
              - $ref: "#/components/schemas/LiveSession"
              - $ref: "#/components/schemas/EndedSession"
    Error:
      description: The call was refused
      content: &error
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string, description: "The cause, for a person" }
    BadRequest: { description: The path or the body is wrong, content: *error }
    Unauthorized: { description: The token is missing or wrong, content: *error }
    NotFound: { description: There is no such session, content: *error }
    Ended: { description: The session has ended, content: *error }
    TooLarge: { description: The body is larger than 256 KiB, content: *error }
    Unavailable: { description: The server is shutting down or is overloaded, content: *error }

  schemas:
    Decimal:
      type: string
      pattern: "^[0-9]+$"
      description: A number below 2^64. It is a string because JavaScript's numbers cannot hold it
    Table:
      type: object
      description: What a script sees as a Lua table

    Order:
      type: object
      additionalProperties: false
      properties:
        level: { type: string, description: One of the game's levels. The default is the server's }
        params:
          $ref: "#/components/schemas/Table"
          description: For `on.start`. They are laid over the server's `--param` values
        max_players:
          type: integer
          minimum: 1
          description: At most the server's `--max-players`, which is the default
        seed:
          description: The world's seed. The default is the server's `--seed`, or a random one
          oneOf:
            - { type: integer, minimum: 0 }
            - $ref: "#/components/schemas/Decimal"

    Grant:
      type: object
      additionalProperties: false
      required: [client_id]
      properties:
        client_id: { $ref: "#/components/schemas/Decimal", description: The account's number }
        name: { type: string, maxLength: 64 }
        params:
          $ref: "#/components/schemas/Table"
          description: For `on.join`. Encoded, they share 250 bytes with the two names
        role: { enum: [player, spectator], default: player }
        expires:
          { type: integer, minimum: 1, maximum: 1000000000, default: 60,
            description: Seconds within which to connect }
        timeout:
          { type: integer, minimum: 1, maximum: 3600, default: 10,
            description: Seconds of silence that end the connection }

    Token:
      type: object
      required: [token, expires_at, servers]
      properties:
        token: { type: string, contentEncoding: base64, description: A netcode 1.02 connect token }
        expires_at: { type: integer, description: Seconds since 1970 }
        servers: { type: array, items: { type: string }, description: The addresses in the token }

    Message:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: { type: string, description: A message that the script declares }
        fields: { $ref: "#/components/schemas/Table" }

    Player:
      type: object
      required: [client_id, name, id, team, presence, fields]
      properties:
        client_id: { $ref: "#/components/schemas/Decimal" }
        name: { type: string }
        id: { type: integer, description: Its character. A result refers to a player by this }
        team: { type: integer, description: 0 for none }
        presence:
          enum: [playing, away, left, kicked]
          description: A player is `away` while its character waits for it to reconnect
        fields: { $ref: "#/components/schemas/Table", description: All of its `state.player` }
      additionalProperties:
        description: Each of `fields` again, unless it has the name of a key above

    Session:
      type: object
      required: [name, id, state, level, created_at, created_by, tick, match, script_errors, players]
      properties:
        name: { type: string }
        id: { $ref: "#/components/schemas/Decimal", description: Random. No other session has it }
        state: { enum: [waiting, running, ended] }
        level: { type: string }
        created_at: { type: integer, description: Seconds since 1970 }
        created_by: { enum: [backend, token] }
        params: { $ref: "#/components/schemas/Table", description: As the backend gave them }
        max_players: { type: integer, description: If a backend created it }
        seed: { $ref: "#/components/schemas/Decimal", description: If the backend gave one }
        tick: { type: integer }
        match: { $ref: "#/components/schemas/Table", description: All of its `state.match` }
        script_errors:
          type: integer
          description: How often a hook has failed since the session was started or resumed
        players:
          type: array
          description: Those who are in it. Once it has ended, all who have played
          items: { $ref: "#/components/schemas/Player" }

    LiveSession:
      allOf:
        - $ref: "#/components/schemas/Session"
      properties:
        state: { enum: [waiting, running] }

    EndedSession:
      allOf:
        - $ref: "#/components/schemas/Session"
      required: [result, reason, ended_at, recording, recordings, saved, cursor]
      properties:
        state: { const: ended }
        result:
          type: [object, "null"]
          description: Exactly the table given to `finish`, or null if that was not called
        reason: { enum: [finished, deleted, empty, unused, shutdown] }
        ended_at: { type: integer, description: Seconds since 1970 }
        recording:
          type: [string, "null"]
          description: The last of `recordings`, or null if there is none
        recordings:
          type: array
          items: { type: string }
          description: Paths on the server, the oldest first. A resume or a reload adds one
        saved: { type: boolean, description: Whether this and the recordings are synced to disk }
        cursor: { $ref: "#/components/schemas/Decimal" }
