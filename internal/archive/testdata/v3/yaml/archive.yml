version: 3
id: "07c020f4-28ed-4702-ac4d-679527fae693"
reserved: 1000
