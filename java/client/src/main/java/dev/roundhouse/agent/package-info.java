/** Makes a game server a shard of a Roundhouse network, through the agent that runs beside it. */
package dev.roundhouse.agent;
