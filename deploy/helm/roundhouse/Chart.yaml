apiVersion: v2
name: roundhouse
description: A Minecraft Java minigame network, on a Redis and a PostgreSQL of your own
type: application
version: 0.1.0
# The image has no shell, so its pods use the kubelet's own preStop sleep.
kubeVersion: ">=1.30.0-0"
