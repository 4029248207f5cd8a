package foreign

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"path"

	"github.com/pierrec/lz4/v4"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
)

const (
	sector       = 4096
	maxChunkSize = 32 << 20
	// maxRegionSize is what the chunks of one file may unpack to. Real ones stay under a fifth of it.
	maxRegionSize = 1 << 30
	// The ways that a chunk may be packed, besides gzip, zlib and not at all.
	packedLZ4      = 4
	packedExternal = 128 // added to the others
)

// eachChunk visits the chunks that the crop leaves. Its progress starts with a verb.
func (w *anvil) eachChunk(verb string, visit func(chunk) error) error {
	var wanted []regionFile
	for _, r := range w.regions {
		if _, _, some := w.clip(column(r.x, r.z, 512)); some {
			wanted = append(wanted, r)
		}
	}
	if len(wanted) > maxRegions {
		return fmt.Errorf("it has %d region files, and at most %d are searched for a build: around its spawn is %s", len(wanted), maxRegions, w.aroundSpawn())
	}
	for i, r := range wanted {
		w.progress("%s region file %d of %d", verb, i+1, len(wanted))
		file, err := readNamed(w.files, r.name, mapfile.MaxFileSize)
		if err == nil {
			err = w.eachChunkIn(file, r, visit)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return nil
}

func (w *anvil) eachChunkIn(file []byte, r regionFile, visit func(chunk) error) error {
	if len(file) == 0 { // as the game leaves one that it never wrote to
		return nil
	}
	if len(file) < 2*sector {
		return errTruncated
	}
	unpacked := 0
	for n := range 1024 {
		at, start := chunkPos{32*r.x + n%32, 32*r.z + n/32}, sector*int(binary.BigEndian.Uint32(file[4*n:])>>8)
		if _, _, some := w.clip(column(at.x, at.z, 16)); start == 0 || !some {
			continue
		}
		root, err := w.unpack(file[min(start, len(file)):], path.Join(path.Dir(r.name), fmt.Sprintf("c.%d.%d.mcc", at.x, at.z)))
		if unpacked += len(root.data); unpacked > maxRegionSize {
			return fmt.Errorf("it unpacks to more than %d MiB, which is the limit", maxRegionSize>>20)
		}
		if err == nil {
			err = visit(chunkOf(root, at))
		}
		if err != nil {
			return fmt.Errorf("the chunk at x %d, z %d: %w", 16*at.x, 16*at.z, err)
		}
	}
	return nil
}

// unpack reads the chunk at the start of some sectors, which may say that it is in a file of its own.
func (w *anvil) unpack(sectors []byte, ownFile string) (root tag, err error) {
	if len(sectors) < 5 {
		return tag{}, errTruncated
	}
	length, packing := int(binary.BigEndian.Uint32(sectors)), sectors[4]
	if length < 1 || 4+length > len(sectors) {
		return tag{}, errTruncated
	}
	data := sectors[5 : 4+length]
	if packing >= packedExternal {
		data, err = readNamed(w.files, ownFile, maxChunkSize)
	}
	if err == nil && packing%packedExternal == packedLZ4 {
		data, err = unpackLZ4(data)
	}
	if err == nil {
		root, err = parseNBT(data, maxChunkSize)
	}
	if errors.Is(err, errNotAMap) {
		return tag{}, errors.New("its data is damaged, or packed in an unknown way")
	}
	return root, err
}

// unpackLZ4 reads the block stream of lz4-java, which is not the standard LZ4 frame.
func unpackLZ4(data []byte) (out []byte, err error) {
	const head, stored = 21, 0x10
	for len(data) >= head && bytes.HasPrefix(data, []byte("LZ4Block")) {
		packed, size := int(binary.LittleEndian.Uint32(data[9:])), int(binary.LittleEndian.Uint32(data[13:]))
		if size == 0 {
			return out, nil
		}
		if packed > len(data)-head || len(out)+size > maxChunkSize {
			break
		}
		body, room := data[head:][:packed], make([]byte, size)
		if data[8]&0xf0 == stored {
			copy(room, body)
		} else if _, err := lz4.UncompressBlock(body, room); err != nil {
			break
		}
		out, data = append(out, room...), data[head+packed:]
	}
	return nil, errors.New("its LZ4 compression is damaged")
}
