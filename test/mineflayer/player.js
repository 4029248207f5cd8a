// A mineflayer player for scripts that check a running network from outside.
// A script is `run(async ({ join, args }) => report)`, started as
// `node script.js HOST:PORT [ARGS...]`. It prints its report as JSON, and exits
// with 1 if it throws, a player is disconnected, or a packet is misread.

const net = require('node:net')
const mineflayer = require('mineflayer')
const { Vec3 } = require('vec3')

const PATIENCE_MS = 90_000
const players = []

function fail (error) {
  console.error(error)
  for (const p of players) {
    console.error(`${p.name} on server ${p.servers} at ${p.bot.entity?.position}:\n> ${p.chat.join('\n> ')}`)
  }
  process.exit(1)
}

// Left alone, the parser logs a packet that is too short or too long, and goes on.
function readStrictly (client, name) {
  const watch = () => {
    const parser = client.deserializer
    const parse = parser.parsePacketBuffer.bind(parser)
    parser.parsePacketBuffer = (buffer) => {
      try {
        const packet = parse(buffer)
        const left = buffer.length - packet.metadata.size
        if (left !== 0) throw new Error(`${packet.data.name} has ${left} bytes left over`)
        return packet
      } catch (cause) {
        return fail(new Error(`${name} misread ${buffer.toString('hex', 0, 64)}`, { cause }))
      }
    }
  }
  watch()
  client.on('state', watch) // Each state has a parser of its own.
}

// Since 1.21.9 a velocity arrives in blocks a tick, but mineflayer still divides
// it by 8000, and so would shrug off every knockback.
function takeKnockback (bot) {
  if (bot.registry.version['<']('1.21.9')) return
  bot._client.on('entity_velocity', ({ entityId, velocity }) => {
    bot.entities[entityId]?.velocity.set(velocity.x, velocity.y, velocity.z)
  })
}

// Between two servers mineflayer still writes packets of play, which have no id there.
// A real client cannot.
function keepPlayOutOfConfiguration (bot) {
  const client = bot._client
  const known = bot.registry.protocol.configuration.toServer.types.packet[1][1].type[1].fields
  const write = client.write.bind(client)
  client.write = (name, params) => {
    if (client.state !== 'configuration' || name in known) write(name, params)
  }
}

class Player {
  constructor (address, name, version, from) {
    const [host, port] = address.split(':')
    this.name = name
    this.chat = []
    this.servers = 0 // joined so far: the first lobby is 1
    this.teleports = 0
    this.leaving = false
    const connect = from && ((client) => client.setSocket(net.connect({ host, port: Number(port), localAddress: from })))
    this.bot = mineflayer.createBot({ connect, host, port: Number(port), username: name, version, auth: 'offline' })

    const bot = this.bot
    readStrictly(bot._client, name)
    bot.once('login', () => takeKnockback(bot))
    bot.once('login', () => keepPlayOutOfConfiguration(bot))
    bot.on('login', () => this.servers++)
    bot.on('forcedMove', () => this.teleports++)
    bot.on('messagestr', (line, position) => position !== 'game_info' && this.chat.push(line))
    bot.on('error', fail)
    bot.on('kicked', (reason) => this.leaving || fail(new Error(`${name} was kicked: ${JSON.stringify(reason)}`)))
    bot.on('end', (reason) => this.leaving || fail(new Error(`${name} was disconnected: ${reason}`)))
  }

  // until resolves with the first truthy result of check, which is tried each tick.
  async until (what, check) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
      const result = check()
      if (result) return result
      await new Promise((resolve) => setTimeout(resolve, 50))
    }
    throw new Error(`${this.name} waited in vain for ${what}`)
  }

  // heard returns the match of the first line of chat that fits a pattern.
  heard (pattern) {
    return this.chat.map((line) => line.match(pattern)).find(Boolean)
  }

  hear (pattern) {
    return this.until(`${pattern} in chat`, () => this.heard(pattern))
  }

  ask (line, pattern) {
    this.chat = []
    this.bot.chat(line)
    return this.hear(pattern)
  }

  standOn (server) {
    return this.until(`the ground of server ${server}`, () =>
      this.servers === server && this.bot.entity.onGround &&
      this.bot.blockAt(this.bot.entity.position.offset(0, -0.5, 0))?.boundingBox === 'block')
  }

  // sees returns another player's entity, if it is in sight.
  sees (other) {
    return this.bot.players[other.name]?.entity
  }

  // head holds the keys that lead to a point, until it is within a distance.
  head (to, within, sprint = false) {
    const { position, isCollidedHorizontally } = this.bot.entity
    const far = position.xzDistanceTo(to) > within
    this.bot.lookAt(new Vec3(to.x, position.y + 1.6, to.z), true)
    this.bot.setControlState('forward', far)
    this.bot.setControlState('sprint', far && sprint)
    this.bot.setControlState('left', far && isCollidedHorizontally) // round an obstacle
  }

  leave () {
    this.leaving = true
    this.bot.quit()
  }
}

function run (script) {
  const [address, ...args] = process.argv.slice(2)
  const print = console.log
  console.log = console.error // Libraries log there, and stdout is the report's.

  // With movesOn, the player may be sent on before they stand in their first lobby. from is a loopback address to connect from.
  async function join (name, version, { proxy = address, from, movesOn = false, prepare = () => {} } = {}) {
    const player = new Player(proxy, name, version, from)
    players.push(player)
    prepare(player) // before any packet has come
    await (movesOn ? player.until('a server', () => player.servers > 0) : player.standOn(1))
    return player
  }

  script({ join, args }).then((report) => {
    players.forEach((p) => p.leave())
    print(JSON.stringify(report))
    process.stdout.write('', () => process.exit(0))
  }, fail)
}

module.exports = { run, Vec3 }
