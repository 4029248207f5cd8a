# German, model-translated.
messages:
  sulphur-cube:
    help: "&7Schnapp dir den &eSchwefelwürfel&7 in der Mitte und lauf: Er punktet, solange du ihn hältst.\n&7Er macht dich schnell, zehrt aber an deinem Leben. Töte den Träger, um ihn zu bekommen.\n&7Schleimblöcke schleudern dich eine Etage höher."
    cube-name: "&eSchwefelwürfel"
    waiting: "&eDer Würfel liegt in der Mitte"
    carried: "&e{player} &fhat den Würfel: &e{score}&f von {goal}"
    poisoned: "&c{victim} wurde vom Würfel zersetzt"
    you-carry: "&e&lDU HAST DEN WÜRFEL"
    advice: "&7Lauf!"
    shielded: "&7Der Würfel schützt seinen neuen Träger"
    milestone: "&e{player} &7erreicht zuerst &e{score}&7 von {goal}!"
    picked-up: "&e{player} &7hat den Würfel aufgehoben!"
    stolen: "&e{player} &7hat {victim} den Würfel abgenommen!"
    returned: "&7Der Würfel ist wieder in der Mitte."
words:
  Sulphur Cube: "Schwefelwürfel"
