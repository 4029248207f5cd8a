- key: "game/duels/kit"
  value: "archer"
