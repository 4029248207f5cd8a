language: {name: Español}
