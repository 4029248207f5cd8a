package mc

import (
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// sample is a packet and what minecraft-protocol must read in its frames.
type sample struct {
	packet Packet
	want   since
}

// since holds YAML lists of frames, by the first protocol that each applies to.
// Fields that are left out are not compared. $kind.name stands for
// minecraft-data's id of that name.
type since map[int32]string

func always(want string) since { return since{v1_21_4: want} }

func (s since) on(v *Version) (want string) {
	for _, earlier := range versions {
		if w, ok := s[earlier.Protocol]; ok && v.since(earlier.Protocol) {
			want = w
		}
	}
	return want
}

var (
	anaID = uuid.MustParse("aaaaaaaa-1111-4222-8333-bbbbbbbbbbbb")
	ana   = Profile{ID: anaID, Name: "ana", Properties: []Property{{"textures", "skin", "signed"}, {"cape", "red", ""}}}
	hi    = text.Plain("hi")
	yo    = text.Plain("yo")
	spot  = geom.P(-3, -60, 70000)
	point = geom.V(1.5, -2.25, 3)
	place = geom.Location{Vec: point, Yaw: -90, Pitch: 45}
	arena = Dimension{Name: "Match 7", Sky: world.End}
	mace  = item.Mace.Stack(1)
)

const (
	wantID    = "aaaaaaaa-1111-4222-8333-bbbbbbbbbbbb"
	wantSpot  = "{x: -3, y: -60, z: 70000}"
	wantPoint = "x: 1.5, y: -2.25, z: 3"
	wantMace  = "{itemCount: 1, itemId: $item.mace, components: []}"
)

// probes are the places in sampleMap's chunk (1, -1) that are read back.
var probes = []geom.Pos{{X: 0, Y: 64, Z: 0}, {X: 3, Y: 65, Z: 5}, {X: 4, Y: 65, Z: 5}, {X: 9, Y: 70, Z: 9}, {X: 15, Y: 95, Z: 15}, {X: 2, Y: -60, Z: 2}}

// sampleMap has a section of each kind: one block, a palette, and too many
// states for a palette.
func sampleMap() *world.Map {
	b := world.NewBuilder("sample", world.Day)
	b.Verbatim()
	b.Biome("desert")
	b.Fill(geom.P(16, -64, -16), geom.P(31, -49, -1), block.Bedrock)
	b.Fill(geom.P(16, 64, -16), geom.P(31, 64, -1), block.Stone)
	b.Set(geom.P(19, 65, -11), block.Chest)
	b.Set(geom.P(20, 65, -11), block.Water)
	b.Set(geom.P(21, 65, -11), block.Glowstone)
	for i := range 400 { // note blocks have over a thousand states
		b.Set(geom.P(17+i%15, 80+i/225, -16+i/15%15), block.NoteBlock+block.State(i))
	}
	b.Set(geom.P(31, 95, -1), block.GoldBlock)
	return b.Build()
}

func samples() []sample {
	all := append(worldSamples(), entitySamples()...)
	return append(append(all, itemSamples()...), displaySamples()...)
}

func worldSamples() []sample {
	const spawnInfo = `{dimension: 2, name: "roundhouse:match_7", gamemode: adventure, previousGamemode: 255, isDebug: false, death: null}`
	const column = `packet: map_chunk, x: 1, z: -1, firstHeight: 129, heightLongs: 37, blockEntities: [{x: 3, z: 5, y: 65, type: 1}],
		probes: [{block: stone, biome: $biome.desert}, {block: chest}, {block: water}, {block: air}, {block: gold_block}, {block: bedrock}]`
	return []sample{
		{&JoinGame{7, arena, Adventure, 9}, always(`[{packet: login, entityId: 7, worldNames: ["roundhouse:match_7"], viewDistance: 9,
			simulationDistance: 9, worldState: ` + spawnInfo + `, enforcesSecureChat: true}]`)},
		{&Respawn{arena, Adventure}, always(`[{packet: respawn, worldState: ` + spawnInfo + `, copyMetadata: 0}]`)},
		{&Stamp{70000}, always(`[{packet: ping, id: 70000}]`)},
		{&AwaitChunks{}, always(`[{packet: game_state_change, reason: level_chunks_load_start}]`)},
		{&SetMode{Spectator}, always(`[{packet: game_state_change, reason: change_game_mode, gameMode: 3}]`)},
		{&SetTime{world.Night}, since{
			v1_21_4: `[{packet: update_time, time: 18000, tickDayTime: false}]`,
			v26_1:   `[{packet: update_time, clockUpdates: [{id: 0, totalTicks: 18000, rate: 0}]}]`,
		}},
		{&Abilities{Invulnerable: true, MayFly: true}, always(`[{packet: abilities, flags: 5, flyingSpeed: 0.05, walkingSpeed: 0.1}]`)},
		{&Abilities{Flying: true, Still: true}, always(`[{flags: 2, walkingSpeed: 0}]`)},
		{&DefaultSpawn{arena, spot}, since{
			v1_21_4: `[{packet: spawn_position, location: ` + wantSpot + `}]`,
			v1_21_9: `[{packet: spawn_position, globalPos: {dimensionName: "roundhouse:match_7", location: ` + wantSpot + `}}]`,
		}},
		{&Teleport{4, place, false}, always(`[{packet: position, teleportId: 4, ` + wantPoint + `, dy: 0, yaw: -90, pitch: 45, flags: {_value: 0}}]`)},
		{&Teleport{5, place, true}, always(`[{yaw: 0, pitch: 0, flags: {x: false, yaw: true, pitch: true, dx: false}}]`)},
		{&CenterChunk{-2, 5}, always(`[{packet: update_view_position, chunkX: -2, chunkZ: 5}]`)},
		{&ForgetChunk{-2, 5}, always(`[{packet: unload_chunk, chunkX: -2, chunkZ: 5}]`)},
		{&Chunk{1, -1, sampleMap()}, since{
			v1_21_4: `[{` + column + `, sections: [{blocks: 259}, {blocks: 401}]}]`,
			v26_1:   `[{` + column + `, sections: [{blocks: 259, fluids: 1}, {blocks: 401, fluids: 0}]}]`,
		}},
		{&Chunk{40, 40, sampleMap()}, always(`[{x: 40, firstHeight: 0, blockEntities: [], sections: [{blocks: 0}, {blocks: 0}]}]`)},
		{&BlockUpdate{spot, block.RedWool}, always(`[{packet: block_change, location: ` + wantSpot + `, type: $state.red_wool}]`)},
		{&SectionUpdate{[]BlockUpdate{{geom.P(-17, -3, 33), block.Air}, {geom.P(-32, -16, 47), block.Stone}}},
			always(`[{packet: multi_block_change, chunkCoordinates: {x: -2, y: -1, z: 2}, records: [3869, 4336]}]`)},
		{&BlockAck{300}, always(`[{packet: acknowledge_player_digging, sequenceId: 300}]`)},
		{&BlockEvent{spot, block.Chest, 1, 2}, always(`[{packet: block_action, location: ` + wantSpot + `, byte1: 1, byte2: 2, blockId: $block.chest}]`)},
		{&BlockBroken{spot, block.Glass}, always(`[{packet: world_event, effectId: 2001, location: ` + wantSpot + `, data: $state.glass, global: false}]`)},
		{&BlockCrack{7, spot, -1}, always(`[{packet: block_break_animation, entityId: 7, location: ` + wantSpot + `, destroyStage: -1}]`)},
		{&Border{point, 200, 50, 600}, since{
			v1_21_4:  `[{packet: initialize_world_border, x: 1.5, z: 3, oldDiameter: 200, newDiameter: 50, speed: 30000}]`,
			v1_21_11: `[{packet: initialize_world_border, x: 1.5, z: 3, oldDiameter: 200, newDiameter: 50, speed: 600}]`,
		}},
		{&Sound{sound.EntityPlayerHurt, point, 0.5, 2}, always(`[{packet: sound_effect, sound: {soundId: $sound.entity.player.hurt},
			soundCategory: player, x: 12, y: -18, z: 24, volume: 0.5, pitch: 2}]`)},
		{&Sound{Sound: sound.BlockChestOpen}, always(`[{soundCategory: block}]`)},
		{&Sound{Sound: sound.BlockNoteBlockPling}, always(`[{soundCategory: record}]`)},
		{&Sound{Sound: sound.EntityEndermanScream}, always(`[{soundCategory: hostile}]`)},
		{&Sound{Sound: sound.EntityCowHurt}, always(`[{soundCategory: neutral}]`)},
		{&Sound{Sound: sound.AmbientCave}, always(`[{soundCategory: ambient}]`)},
		{&Sound{Sound: sound.MusicGame}, always(`[{soundCategory: music}]`)},
		{&Sound{Sound: sound.EntityLightningBoltThunder}, always(`[{soundCategory: weather}]`)},
		{&Sound{}, always(`[]`)},
		{&Particles{particle.Dust(0x00ff00), point, geom.V(1, 2, 3), 0.5, 30}, always(`[{packet: world_particles, ` + wantPoint + `,
			offsetX: 1, offsetY: 2, offsetZ: 3, velocityOffset: 0.5, amount: 30, particle: {type: dust, data: {color: -16711936, scale: 1}}}]`)},
		{&Particles{Particle: particle.Particle{Type: particle.Block, Block: block.Sand}}, always(`[{particle: {type: block, data: $state.sand}}]`)},
		{&Particles{Particle: particle.Particle{Type: particle.Item, Item: item.Apple}}, always(`[{particle: {type: item, data: {itemId: $item.apple}}}]`)},
		{&Explosion{point, 3, geom.V(0, 1, 0.5), particle.GustEmitterSmall, sound.EntityWindChargeWindBurst}, since{
			v1_21_4: `[{packet: explosion, ` + wantPoint + `, playerKnockback: {x: 0, y: 1, z: 0.5},
				explosionParticle: {type: gust_emitter_small}, sound: {soundId: $sound.entity.wind_charge.wind_burst}}]`,
			v1_21_9: `[{packet: explosion, center: {` + wantPoint + `}, radius: 3, playerKnockback: {x: 0, y: 1, z: 0.5},
				explosionParticle: {type: gust_emitter_small}, sound: {soundId: $sound.entity.wind_charge.wind_burst}, blockParticles: []}]`,
		}},
		{&Explosion{}, always(`[{playerKnockback: null, explosionParticle: {type: block, data: 0}, sound: {soundId: $sound.intentionally_empty}}]`)},
	}
}

func entitySamples() []sample {
	const spawned = `packet: spawn_entity, entityId: 7, objectUUID: ` + wantID + `, type: $entity.wind_charge, ` + wantPoint + `, pitch: 32, yaw: -64, headPitch: -64, objectData: 3`
	const player = `{key: 0, type: byte, value: 66}, {key: $player_data.air_supply, type: int, value: 120},
		{key: $player_data.custom_name, type: optional_component, value: {text: hi}}, {key: $player_data.custom_name_visible, type: boolean, value: true},
		{key: $player_data.no_gravity, type: boolean, value: true}, {key: $player_data.pose, type: pose, value: 5},
		{key: $player_data.living_entity_flags, type: byte, value: 3}, {key: $player_data.health, type: float, value: 9.5},
		{key: $player_data.player_absorption, type: float, value: 4}, {key: $player_data.player_mode_customisation, type: byte, value: 127}`
	data := func(values ...Meta) Packet { return &EntityData{7, values} }
	return []sample{
		{&PlayersAdd{[]ListEntry{{ana, Adventure, true, hi, 80 * time.Millisecond}, {Profile: Profile{Name: "a_name_that_is_too_long"}}}}, always(`[{packet: player_info, data: [
			{uuid: ` + wantID + `, gamemode: 2, listed: 1, latency: 80, displayName: {text: hi},
			player: {name: ana, properties: [{name: textures, value: skin, signature: signed}, {name: cape, value: red, signature: null}]}},
			{player: {name: a_name_that_is_t}, listed: 0, displayName: null}]}]`)},
		{&Pings{[]PlayerPing{{anaID, time.Second}}}, always(`[{packet: player_info, data: [{uuid: ` + wantID + `, latency: 1000}]}]`)},
		{&PlayersRemove{[]uuid.UUID{anaID}}, always(`[{packet: player_remove, players: [` + wantID + `]}]`)},
		{&SpawnEntity{7, anaID, entity.WindCharge, place, geom.V(0.5, -1, 0), 3}, since{
			v1_21_4: `[{` + spawned + `, velocity: {x: 4000, y: -8000, z: 0}}]`,
			v1_21_9: `[{` + spawned + `, velocity: {x: 0.5, y: -1, z: 0}}]`,
		}},
		{&RemoveEntities{[]int32{7, 300}}, always(`[{packet: entity_destroy, entityIds: [7, 300]}]`)},
		{&MoveEntity{7, 1, -2, 3, 0, 0, true, false, true, 3, false}, always(`[{packet: rel_entity_move, entityId: 7, dX: 1, dY: -2, dZ: 3, onGround: true}]`)},
		{&MoveEntity{7, 1, -2, 3, 270, 45, true, true, false, 3, false}, always(`[{packet: entity_move_look, dX: 1, dY: -2, dZ: 3, yaw: -64, pitch: 32, onGround: false}]`)},
		{&MoveEntity{7, 0, 0, 0, 90, -45, false, true, true, 3, false}, always(`[{packet: entity_look, entityId: 7, yaw: 64, pitch: -32, onGround: true}]`)},
		{&MoveEntity{7, 1, -2, 3, 90, 45, true, true, false, 3, true}, always(`[{packet: entity_move_look, dX: 1, yaw: 64}, {packet: entity_head_rotation, entityId: 7, headYaw: 64}]`)},
		{&SyncEntity{7, place, true}, always(`[{packet: sync_entity_position, entityId: 7, ` + wantPoint + `, yaw: -90, pitch: 45, onGround: true}]`)},
		{&HeadYaw{7, 90}, always(`[{packet: entity_head_rotation, entityId: 7, headYaw: 64}]`)},
		{&Velocity{7, geom.V(-0.25, 9.5, 2)}, since{
			v1_21_4: `[{packet: entity_velocity, entityId: 7, velocity: {x: -2000, y: 31200, z: 16000}}]`,
			v1_21_9: `[{packet: entity_velocity, entityId: 7, velocity: {x: -0.25, y: 9.5, z: 2}}]`,
		}},
		{&Velocity{Entity: 7}, always(`[{velocity: {x: 0, y: 0, z: 0}}]`)},
		{&Swing{7, true}, always(`[{packet: animation, entityId: 7, animation: 3}]`)},
		{&Crit{7, true}, always(`[{packet: animation, entityId: 7, animation: 5}]`)},
		{&Hurt{7, damage.Arrow, 8, 0}, always(`[{packet: damage_event, entityId: 7, sourceTypeId: 0, sourceCauseId: 9, sourceDirectId: 0, sourcePosition: null}]`)},
		{&HurtTilt{7, 30}, always(`[{packet: hurt_animation, entityId: 7, yaw: 30}]`)},
		{&EntityEvent{7, EventFirework}, always(`[{packet: entity_status, entityId: 7, entityStatus: 17}]`)},
		{&Attributes{7, []Attribute{{MovementSpeed, 0.1, true, 0}, {Name: MaxHealth, Base: 40}, {Name: JumpStrength}, {AttackSpeed, 4, false, -2.4}, {Name: Armor}, {Name: Scale}}},
			always(`[{packet: entity_update_attributes, entityId: 7, properties: [
			{key: generic.movement_speed, value: 0.1, modifiers: [{uuid: "minecraft:sprinting", amount: 0.3, operation: 2}]},
			{key: generic.max_health, value: 40, modifiers: []}, {key: generic.jump_strength}, 
			{key: generic.attack_speed, value: 4, modifiers: [{uuid: "minecraft:base_attack_speed", amount: -2.4, operation: 0}]},
			 {key: generic.armor}, {key: generic.scale}]}]`)},
		{&Attributes{7, []Attribute{{Name: MiningEfficiency, Base: 26}}}, always(`[{properties: [{key: mining_efficiency, value: 26}]}]`)},
		{&AddEffect{7, effect.Blindness, 2, -1, true}, always(`[{packet: entity_effect, entityId: 7, effectId: $effect.blindness, amplifier: 1, duration: -1, flags: 14}]`)},
		{&RemoveEffect{7, effect.Glowing}, always(`[{packet: remove_entity_effect, entityId: 7, effectId: $effect.glowing}]`)},
		{&Pickup{8, 7, 3}, always(`[{packet: collect, collectedEntityId: 8, collectorEntityId: 7, pickupItemCount: 3}]`)},
		{&Camera{7}, always(`[{packet: camera, cameraId: 7}]`)},
		{&Health{9.5, 17, 2}, always(`[{packet: update_health, health: 9.5, food: 17, foodSaturation: 2}]`)},
		{&Experience{12, 0.25}, always(`[{packet: experience, experienceBar: 0.25, level: 12}]`)},
		{data(Meta{MetaFlags, FlagSneaking | FlagGlowing}, Meta{MetaAir, 120}, Meta{MetaName, hi}, Meta{MetaNameVisible, true},
			Meta{MetaNoGravity, true}, Meta{MetaPose, PoseCrouching}, Meta{MetaHandState, HandActive | HandOff}, Meta{MetaHealth, 9.5},
			Meta{MetaAbsorption, 4.0}, Meta{MetaSkinParts, uint8(127)}), always(`[{packet: entity_metadata, entityId: 7, metadata: [` + player + `]}]`)},
		{data(Meta{MetaLeftHanded, false}), since{
			v1_21_4:  `[{metadata: [{key: $player_data.player_main_hand, type: byte, value: 1}]}]`,
			v1_21_11: `[{metadata: [{key: $player_data.player_main_hand, type: humanoid_arm, value: right}]}]`,
		}},
		{data(Meta{MetaAggressive, true}), always(`[{metadata: [{key: $zombie_data.mob_flags, type: byte, value: 4}]}]`)},
		{data(Meta{MetaItem, mace}), always(`[{metadata: [{key: $item_data.item, type: item_stack, value: ` + wantMace + `}]}]`)},
		{data(Meta{MetaFirework, Firework{"star", []uint32{0xff0000, 255}}}), always(`[{metadata: [{key: $firework_rocket_data.fireworks_item,
			value: {itemId: $item.firework_rocket, components: [{type: fireworks, data: {explosions: [{shape: star, colors: [16711680, 255]}]}}]}}]}]`)},
		{data(Meta{MetaHooked, int32(8)}), always(`[{metadata: [{key: $fishing_bobber_data.hooked_entity, type: int, value: 9}]}]`)},
		{data(Meta{MetaArrowCritical, true}), always(`[{metadata: [{key: $arrow_data.flags, type: byte, value: 1}]}]`)},
		{data(Meta{MetaBillboard, true}, Meta{MetaScale, point}, Meta{MetaDisplayItem, mace}), always(`[{metadata: [
			{key: $item_display_data.billboard_render_constraints, type: byte, value: 3}, {key: $item_display_data.scale, type: vector3, value: {` + wantPoint + `}},
			{key: $item_display_data.item_stack, value: ` + wantMace + `}]}]`)},
		{data(Meta{MetaDisplayText, hi}), always(`[{metadata: [{key: $text_display_data.text, type: component, value: {text: hi}}]}]`)},
		{data(Meta{MetaWidth, 2.0}, Meta{MetaHeight, 3.0}), always(`[{metadata: [
			{key: $interaction_data.width, type: float, value: 2}, {key: $interaction_data.height, type: float, value: 3}]}]`)},
	}
}

func itemSamples() []sample {
	fancy := mace.Named("&cCurse").Enchanted(enchant.Sharpness, 3)
	fancy.Lore, fancy.Glint, fancy.Wear, fancy.Unbreakable = "one\n&otwo", true, 12, true
	potion := item.Stack{Type: item.SplashPotion, Count: 1, Potion: effect.PotionHealing}
	return []sample{
		{&Equipment{7, []Equipped{{MainHand, mace}, {Head, item.Stack{}}}, false}, always(`[{packet: entity_equipment, entityId: 7,
			equipments: [{slot: 0, item: ` + wantMace + `}, {slot: 5, item: {itemCount: 0}}]}]`)},
		{&Equipment{Entity: 7}, always(`[]`)},
		{&WindowSlot{Stack: item.IronSword.Stack(1).Named("x"), SwordsBlock: true}, always(`[{item: {components: [{type: custom_name},
			{type: consumable, data: {consume_seconds: 1000000, animation: block, makes_particles: false, effects: []}}]}}]`)},
		{&WindowSlot{Stack: item.Stack{Type: item.Crossbow, Count: 1, Charged: true}}, always(`[{item: {components: [
			{type: charged_projectiles, data: {projectiles: [{itemId: $item.arrow, itemCount: 1}]}}]}}]`)},
		{&WindowSlot{Stack: item.Stack{Type: item.LeatherBoots, Count: 1, Dye: text.RGB(0x3c44aa)}}, since{
			v1_21_4: `[{item: {components: [{type: dyed_color, data: {color: 3949738, showTooltip: true}}]}}]`,
			v1_21_5: `[{item: {components: [{type: dyed_color, data: 3949738}]}}]`,
		}},
		{&HeldSlot{8}, always(`[{packet: held_item_slot, slot: 8}]`)},
		{&Cooldown{item.WindCharge, 10}, always(`[{packet: set_cooldown, cooldownGroup: "minecraft:wind_charge", cooldownTicks: 10}]`)},
		{&OpenWindow{3, 6, hi}, always(`[{packet: open_window, windowId: 3, inventoryType: 5, windowTitle: {text: hi}}]`)},
		{&OpenWindow{3, 0, nil}, always(`[{inventoryType: 12, windowTitle: ""}]`)},
		{&CloseWindow{3}, always(`[{packet: close_window, windowId: 3}]`)},
		{&WindowItems{3, 9, []item.Stack{{}, potion, item.EnchantedBook.Stack(1).Enchanted(enchant.Power, 1)}, mace, true}, always(`[{packet: window_items,
			windowId: 3, stateId: 9, carriedItem: ` + wantMace + `, items: [{itemCount: 0},
			{itemId: $item.splash_potion, components: [{type: potion_contents, data: {potionId: 24, customEffects: []}}]},
			{components: [{type: stored_enchantments, data: {enchantments: [{id: $enchant.power, level: 1}]}}]}]}]`)},
		{&WindowSlot{0, 9, 36, fancy, false}, always(`[{packet: set_slot, windowId: 0, stateId: 9, slot: 36, item: {itemId: $item.mace, components: [
			{type: custom_name, data: {italic: 0, extra: [{text: Curse, color: red}]}},
			{type: lore, data: [{italic: 0, extra: [{text: one}]}, {extra: [{text: two, italic: 1}]}]},
			{type: enchantments, data: {enchantments: [{id: $enchant.sharpness, level: 3}]}},
			{type: enchantment_glint_override, data: true}, {type: damage, data: 12}, {type: unbreakable}]}}]`)},
	}
}

func displaySamples() []sample {
	const bar = `packet: boss_bar, entityUUID: ` + wantID
	const waypoint = `hasUUID: true, uuid: ` + wantID + `, icon: {style: "minecraft:default"}`
	rich := text.Text{{Text: "a", Color: text.RGB(0xffaa01), Bold: true}, {Text: "b", Command: "/play", Hover: "go"}}
	return []sample{
		{&TabList{hi, yo}, always(`[{packet: playerlist_header, header: {text: hi}, footer: {text: yo}}]`)},
		{&Chat{rich}, since{
			v1_21_4: `[{packet: system_chat, isActionBar: false, content: {text: "", extra: [{text: a, color: "#ffaa01", bold: 1},
				{text: b, clickEvent: {action: run_command, value: /play}, hoverEvent: {action: show_text, contents: go}}]}}]`,
			v1_21_5: `[{packet: system_chat, isActionBar: false, content: {text: "", extra: [{text: a, color: "#ffaa01", bold: 1},
				{text: b, click_event: {action: run_command, command: /play}, hover_event: {action: show_text, value: go}}]}}]`,
		}},
		{&Chat{text.Text{{Text: "a", Link: "https://example.com/"}, {Text: "b", Link: "https://example.com/no uri"}}}, since{
			v1_21_4: `[{packet: system_chat, isActionBar: false, content: {text: "", extra: [{text: a, clickEvent: {action: open_url, value: "https://example.com/"}}, {text: b}]}}]`,
			v1_21_5: `[{packet: system_chat, isActionBar: false, content: {text: "", extra: [{text: a, click_event: {action: open_url, url: "https://example.com/"}}, {text: b}]}}]`,
		}},
		{&ActionBar{hi}, always(`[{packet: action_bar, text: {text: hi}}]`)},
		{&Title{hi, yo, 1, 2, 3}, always(`[{packet: set_title_time, fadeIn: 1, stay: 2, fadeOut: 3},
			{packet: set_title_subtitle, text: {text: yo}}, {packet: set_title_text, text: {text: hi}}]`)},
		{&BossBarAdd{anaID, hi, 0.5, BarYellow}, always(`[{` + bar + `, action: 0, title: {text: hi}, health: 0.5, color: 4, dividers: 0, flags: 0}]`)},
		{&BossBarTitle{anaID, yo}, always(`[{` + bar + `, action: 3, title: {text: yo}}]`)},
		{&BossBarProgress{anaID, 7}, always(`[{` + bar + `, action: 2, health: 1}]`)},
		{&BossBarRemove{anaID}, always(`[{` + bar + `, action: 1}]`)},
		{&SidebarShow{hi}, always(`[{packet: scoreboard_objective, name: sidebar, action: 0, displayText: {text: hi}, type: 0, number_format: 0},
			{packet: scoreboard_display_objective, position: 1, name: sidebar}]`)},
		{&SidebarTitle{yo}, always(`[{packet: scoreboard_objective, name: sidebar, action: 2, displayText: {text: yo}, number_format: 0}]`)},
		{&SidebarHide{}, always(`[{packet: scoreboard_objective, name: sidebar, action: 1}]`)},
		{&SidebarLine{2, hi}, always(`[{packet: scoreboard_score, itemName: line.2, scoreName: sidebar, value: 13, display_name: {text: hi}}]`)},
		{&SidebarClear{2}, always(`[{packet: reset_score, entity_name: line.2, objective_name: sidebar}]`)},
		{&TeamAdd{"it", text.Red, true, true}, since{
			v1_21_4: `[{packet: teams, team: it, mode: 0, nameTagVisibility: never, collisionRule: always, formatting: 12, players: []}]`,
			v1_21_5: `[{packet: teams, team: it, mode: 0, nameTagVisibility: 1, collisionRule: 0, formatting: 12, players: []}]`,
			v1_21_6: `[{packet: teams, team: it, mode: add, nameTagVisibility: never, collisionRule: always, formatting: 12, players: []}]`,
		}},
		{&TeamAdd{Name: "plain"}, always(`[{formatting: 21}]`)},
		{&TeamJoin{"it", []string{"ana"}}, since{v1_21_4: `[{team: it, mode: 3, players: [ana]}]`, v1_21_6: `[{team: it, mode: join, players: [ana]}]`}},
		{&TeamRemove{"it"}, since{v1_21_4: `[{team: it, mode: 1}]`, v1_21_6: `[{team: it, mode: remove}]`}},
		{&TeamLeave{"it", []string{"ana"}}, since{v1_21_4: `[{team: it, mode: 4, players: [ana]}]`, v1_21_6: `[{team: it, mode: leave, players: [ana]}]`}},
		{&Waypoint{anaID, WaypointUpdate, spot}, since{
			v1_21_4: `[]`,
			v1_21_6: `[{packet: tracked_waypoint, operation: update, waypoint: {` + waypoint + `, type: vec3i, data: ` + wantSpot + `}}]`,
		}},
		{&Waypoint{ID: anaID, Op: WaypointUntrack}, since{v1_21_4: `[]`, v1_21_6: `[{operation: untrack, waypoint: {` + waypoint + `, type: empty}}]`}},
		{&Commands{[]CommandNode{
			{Children: []int{1, 4}},
			{Name: "msg", Kind: NodeLiteral, Children: []int{2}},
			{Name: "to", Kind: NodeWord, Suggests: true, Children: []int{3}},
			{Name: "line", Kind: NodeRest, Executable: true},
			{Name: "play", Kind: NodeLiteral, Executable: true},
		}}, always(`[{packet: declare_commands, rootIndex: 0, nodes: [{flags: {command_node_type: 0}, children: [1, 4]},
			{flags: {command_node_type: 1, has_command: 0}, children: [2], extraNodeData: {name: msg}},
			{children: [3], extraNodeData: {name: to, parser: "brigadier:string", properties: SINGLE_WORD, suggestionType: "minecraft:ask_server"}},
			{flags: {has_command: 1}, children: [], extraNodeData: {name: line, properties: GREEDY_PHRASE}}, {extraNodeData: {name: play}}]}]`)},
		{&Suggestions{4, 6, 2, []string{"mace"}}, always(`[{packet: tab_complete, transactionId: 4, start: 6, length: 2, matches: [{match: mace}]}]`)},
	}
}

// actionSample is a packet for minecraft-protocol to write, and the action in it.
type actionSample struct {
	name, params string
	want         Action
	from, before int32 // the protocols that it applies to; zero is no limit
}

func actionSamples() []actionSample {
	const signed = `timestamp: [0, 1], salt: [0, 2], offset: 0, messageCount: 0, argumentSignatures: [], acknowledged: [0, 0, 0], checksum: 1`
	dig := func(status string, want Action) actionSample {
		return actionSample{name: "block_dig", params: `{status: ` + status + `, location: ` + wantSpot + `, face: 4, sequence: 6}`, want: want}
	}
	return []actionSample{
		{name: "position", params: `{` + wantPoint + `, flags: {onGround: true}}`, want: Move{Pos: point, Moved: true, OnGround: true}},
		{name: "position_look", params: `{` + wantPoint + `, yaw: 630, pitch: 95, flags: {hasHorizontalCollision: true}}`, want: Move{point, -90, 90, true, true, false}},
		{name: "look", params: `{yaw: 10, pitch: -20, flags: {}}`, want: Move{Yaw: 10, Pitch: -20, Turned: true}},
		{name: "flying", params: `{flags: {onGround: true}}`, want: Move{OnGround: true}},
		{name: "teleport_confirm", params: `{teleportId: 4}`, want: ConfirmTeleport{4}},
		{name: "pong", params: `{id: 70000}`, want: Echo{70000}},
		{name: "player_loaded", params: `{}`, want: Loaded{}},
		{name: "player_input", params: `{inputs: {shift: true, forward: true}}`, want: Keys{Sneak: true, Forward: true}},
		{name: "player_input", params: `{inputs: {jump: true, sprint: true}}`, want: Keys{Jump: true}},
		{name: "entity_action", params: `{entityId: 7, actionId: start_sprinting, jumpBoost: 0}`, want: Sprint{true}},
		{name: "entity_action", params: `{entityId: 7, actionId: stop_sprinting, jumpBoost: 0}`, want: Sprint{false}},
		{name: "entity_action", params: `{entityId: 7, actionId: stop_sleeping, jumpBoost: 0}`},
		{name: "arm_animation", params: `{hand: 1}`, want: SwingArm{true}},
		{name: "use_entity", params: `{target: 8, mouse: 1, sneaking: false}`, want: Attack{8}, before: v26_1},
		{name: "use_entity", params: `{target: 8, mouse: 2, ` + wantPoint + `, hand: 0, sneaking: false}`, before: v26_1},
		{name: "attack", params: `{entityId: 8}`, want: Attack{8}, from: v26_1},
		{name: "use_entity", params: `{target: 8, mouse: 0, hand: 0, location: {` + wantPoint + `}, sneaking: true}`, want: Interact{8}},
		{name: "use_entity", params: `{target: 8, mouse: 0, hand: 1, location: {` + wantPoint + `}, sneaking: true}`},
		{name: "spectate", params: `{target: ` + wantID + `}`, want: TeleportToPlayer{anaID}, before: v1_21_5},
		// For 1.21.5, minecraft-data swaps this packet's id with the next one's.
		{name: "spectate", params: `{target: ` + wantID + `}`, want: TeleportToPlayer{anaID}, from: v1_21_6},
		{name: "spectate_entity", params: `{entityId: 8}`, want: Spectate{8}, from: v26_1},
		{name: "use_item", params: `{hand: 1, sequence: 6, rotation: {x: 10, y: -20}}`, want: UseItem{true, 6, 10, -20}},
		{
			name: "block_place", want: UseBlock{spot, geom.Up, geom.V(0.5, 1, 0.25), false, 6},
			params: `{hand: 0, location: ` + wantSpot + `, direction: 1, cursorX: 0.5, cursorY: 1, cursorZ: 0.25, insideBlock: false, worldBorderHit: false, sequence: 6}`,
		},
		dig("0", Dig{DigStart, spot, geom.West, 6}), dig("1", Dig{DigCancel, spot, geom.West, 6}), dig("2", Dig{DigFinish, spot, geom.West, 6}),
		dig("3", DropItem{true}), dig("4", DropItem{false}), dig("5", ReleaseItem{}), dig("6", SwapHands{}), dig("7", nil),
		{name: "held_item_slot", params: `{slotId: 8}`, want: SelectSlot{8}},
		{
			name: "window_click", want: Click{3, 9, SlotOutside, 4, ClickDrag},
			params: `{windowId: 3, stateId: 9, slot: -999, mouseButton: 4, mode: 5, changedSlots: [], cursorItem: {itemCount: 0, itemId: 1, components: [], removeComponents: []}}`,
		},
		{name: "close_window", params: `{windowId: 3}`, want: LeaveWindow{3}},
		{
			name: "settings", want: Settings{12, 0x41, true},
			params: `{locale: en_gb, viewDistance: 12, chatFlags: 0, chatColors: true, skinParts: 65, mainHand: 0, enableTextFiltering: false, enableServerListing: true, particleStatus: all}`,
		},
		{name: "chat_message", params: `{message: "héllo 😀", ` + signed + `}`, want: Say{"héllo 😀"}},
		{name: "chat_command", params: `{command: play mace}`, want: Command{"play mace"}},
		{name: "chat_command_signed", params: `{command: msg ana hi, ` + signed + `}`, want: Command{"msg ana hi"}},
		{name: "tab_complete", params: `{transactionId: 4, text: /pl}`, want: Complete{4, "/pl"}},
		{name: "tick_end", params: `{}`},
	}
}
