version: 1
id: "38d4ea72-ced2-40c3-bde8-c22703403769"
reserved: 1000
