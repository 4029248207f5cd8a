package archive

import "path/filepath"

// mapExt ends the names of the stored maps' files, which are never changed in place.
const mapExt = ".blob"

// MapsDir returns the folder that is left to the stored maps. A backup has it too.
func (a *Archive) MapsDir() string { return filepath.Join(a.dir, "maps") }

// Hold runs a change to files in the archive's folder that another package keeps, while no backup is being gathered.
func (a *Archive) Hold(change func() error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return change()
}
