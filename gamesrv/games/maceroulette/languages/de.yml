# German, model-translated.
messages:
  mace-roulette:
    help: "&7Wer &cdran&7 ist, muss jemanden mit dem Streitkolben treffen, bevor die Zeit abläuft.\n&7Jeder Treffer würfelt: &a1-4&7 gibt ihn weiter, &65&7 zerschmettert das Ziel, &c6&7 geht nach hinten los.\n&7Flieh mit Windkugeln, bleib auf dem Rad und überlebe als Letzter."
    mace-name: "&4Verfluchter Streitkolben"
    clock: "&c{player} &fist dran: &e{seconds}s"
    cursed: "&c{player} &7hat den Verfluchten Streitkolben!"
    you-are-it: "&c&lDU BIST DRAN"
    advice: "&7Triff jemanden mit dem Streitkolben"
    not-ready: "&7Der Streitkolben lädt noch"
    passed: "&7{attacker} würfelt eine &a{roll}&7 und gibt den Streitkolben an &c{target}"
    smashed: "&7{attacker} würfelt eine &6{roll}&7: &6WUMMS! &c{target} fliegt vom Rad"
    backfired: "&7{attacker} würfelt eine &c{roll}&7: &cDer Schlag geht nach hinten los!"
    too-slow: "&c{player} war zu langsam: Der Streitkolben schlägt zurück!"
    sidebar: "&fDran: &c{player}"
words:
  Mace Roulette: "Streitkolben-Roulette"
