counted:
- first: 1
  last: 4
players:
- uuid: 060bbc96-247a-5d2c-85e9-df62adefbb44
  name: "cy"
  experience: 10
  lastPlayed: 2026-03-31T12:00:02Z
  total:
    rounds: 1
    wins: 0
    kills: 0
    deaths: 1
    damageDealt: 0
    damageTaken: 20
    score: 0
    objectives: 0
  games:
    "mace":
      rounds: 1
      wins: 0
      kills: 0
      deaths: 1
      damageDealt: 0
      damageTaken: 20
      score: 0
      objectives: 0
- uuid: 4a3d2ef7-e594-574c-a229-70e7d1146a21
  name: "ben"
  experience: 80
  lastPlayed: 2026-03-31T12:00:03Z
  total:
    rounds: 3
    wins: 1
    kills: 1
    deaths: 2
    damageDealt: 7.5
    damageTaken: 40
    score: 0
    objectives: 0
  games:
    "mace":
      rounds: 3
      wins: 1
      kills: 1
      deaths: 2
      damageDealt: 7.5
      damageTaken: 40
      score: 0
      objectives: 0
  standings:
  - game: "mace"
    stat: kills
    period: "2026-03"
    value: 1
    round: 3
  - game: "mace"
    stat: kills
    period: "2026-W14"
    value: 1
    round: 3
  - game: "mace"
    stat: kills
    period: "all"
    value: 1
    round: 3
  - game: "mace"
    stat: wins
    period: "2026-03"
    value: 1
    round: 3
  - game: "mace"
    stat: wins
    period: "2026-W14"
    value: 1
    round: 3
  - game: "mace"
    stat: wins
    period: "all"
    value: 1
    round: 3
- uuid: ef6e055f-38aa-5623-b611-0ceb88e3b079
  name: "ana"
  experience: 130
  lastPlayed: 2026-03-31T12:00:03Z
  total:
    rounds: 3
    wins: 2
    kills: 3
    deaths: 1
    damageDealt: 15
    damageTaken: 20
    score: 0
    objectives: 0
  games:
    "mace":
      rounds: 3
      wins: 2
      kills: 3
      deaths: 1
      damageDealt: 15
      damageTaken: 20
      score: 0
      objectives: 0
  standings:
  - game: "mace"
    stat: kills
    period: "2026-03"
    value: 3
    round: 2
  - game: "mace"
    stat: kills
    period: "2026-W14"
    value: 3
    round: 2
  - game: "mace"
    stat: kills
    period: "all"
    value: 3
    round: 2
  - game: "mace"
    stat: wins
    period: "2026-03"
    value: 2
    round: 2
  - game: "mace"
    stat: wins
    period: "2026-W14"
    value: 2
    round: 2
  - game: "mace"
    stat: wins
    period: "all"
    value: 2
    round: 2
