counted:
- first: 1
  last: 2
players:
- uuid: 4a3d2ef7-e594-574c-a229-70e7d1146a21
  name: "ben"
  experience: 20
  lastPlayed: 2026-03-31T12:00:02Z
  total:
    rounds: 2
    wins: 0
    kills: 0
    deaths: 2
    damageDealt: 0
    damageTaken: 40
    score: 0
    objectives: 0
  games:
    "mace":
      rounds: 2
      wins: 0
      kills: 0
      deaths: 2
      damageDealt: 0
      damageTaken: 40
      score: 0
      objectives: 0
- uuid: ef6e055f-38aa-5623-b611-0ceb88e3b079
  name: "ana"
  experience: 120
  lastPlayed: 2026-03-31T12:00:02Z
  total:
    rounds: 2
    wins: 2
    kills: 2
    deaths: 0
    damageDealt: 15
    damageTaken: 0
    score: 0
    objectives: 0
  games:
    "mace":
      rounds: 2
      wins: 2
      kills: 2
      deaths: 0
      damageDealt: 15
      damageTaken: 0
      score: 0
      objectives: 0
  standings:
  - game: "mace"
    stat: kills
    period: "2026-03"
    value: 2
    round: 2
  - game: "mace"
    stat: kills
    period: "2026-W14"
    value: 2
    round: 2
  - game: "mace"
    stat: kills
    period: "all"
    value: 2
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
