// Has twelve clients walk in circles, and says "ready" once each sees the others move.
const { createClient } = require('minecraft-protocol')

const [host, port] = process.argv[2].split(':')
const players = 12
let seeing = 0

function walk (client, from) {
  let angle = 0
  setInterval(() => {
    angle += 0.1
    client.write('position_look', {
      x: from.x + 2 * Math.sin(angle),
      y: from.y,
      z: from.z + 2 * Math.cos(angle) - 2,
      yaw: angle * 180 / Math.PI % 360,
      pitch: 0,
      flags: { onGround: true }
    })
  }, 50)
}

for (let i = 0; i < players; i++) {
  const client = createClient({ host, port: Number(port), username: `walker${i}`, auth: 'offline', version: '1.21.4' })
  const seen = new Set()
  client.on('end', reason => { throw new Error(`walker ${i} was disconnected: ${reason}`) })
  client.on('position', at => client.write('teleport_confirm', { teleportId: at.teleportId }))
  client.once('position', at => walk(client, at))
  for (const move of ['rel_entity_move', 'entity_move_look', 'entity_teleport', 'sync_entity_position']) {
    client.on(move, ({ entityId }) => {
      if (!seen.has(entityId) && seen.add(entityId).size === players - 1 && ++seeing === players) console.log('ready')
    })
  }
}
