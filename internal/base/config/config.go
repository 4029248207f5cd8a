// Package config reads config.yml. It knows no key but `admins`: each package
// defines its own sections as Go values, and the reader, the commented file of
// defaults, the JSON Schema and the reference page all come from those.
//
// A field's key is the kebab-case of its name, and embedded structs are
// inlined. These tags refine it:
//
//	yaml:"name"   another key; "-" leaves the field out
//	doc:"…"       what the key means
//	min, max      bounds on a number or a duration, or on the length of a list or a text
//	oneof:"a,b"   the words that a string may be, in any letter case; or empty, if its default is
//	vars:"a,b"    placeholders that a text.Template may use besides those of its default
//
// A type may implement encoding.TextUnmarshaler, Unmarshaler, Marshaler and
// Validator.
//
// A Config never changes once it is loaded, and any goroutine may read it.
package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"sync"
)

// MaxFileSize is the size in bytes of the largest file that loads.
const MaxFileSize = 1 << 20

// Unmarshaler is a type with several spellings. It may call decode any number
// of times, with a pointer to each shape that it accepts. Returning decode's
// error keeps that error's lines. The receiver starts as the default.
type Unmarshaler interface {
	UnmarshalConfig(decode func(any) error) error
}

// Marshaler is a type that prints as another value, which its Unmarshaler accepts.
type Marshaler interface {
	MarshalConfig() any
}

// Validator is a type with rules that tags cannot state. See At.
type Validator interface {
	Validate() error
}

// Section is a part of the file. Define makes one.
type Section interface {
	// Path is where the section is in the file, such as "messages.lobby".
	Path() string
	// fresh returns a settable copy of the defaults.
	fresh() reflect.Value
	help() string
}

// Key is a Section whose value is a T.
type Key[T any] struct {
	path     string
	doc      string
	defaults T
	from     Section // whose lines it inherits, if any
	files    fs.FS   // its own translations, if any
}

// Define names a part of the file. Structs may share a path, and the keys under
// it are then those of them all.
func Define[T any](path string, defaults T) *Key[T] {
	return &Key[T]{path: path, defaults: defaults}
}

// Doc returns the section with a description, for the generated documents.
func (k *Key[T]) Doc(doc string) *Key[T] {
	with := *k
	with.doc = doc
	return &with
}

// Path implements Section.
func (k *Key[T]) Path() string { return k.path }

func (k *Key[T]) help() string { return k.doc }

func (k *Key[T]) fresh() reflect.Value { return clone(reflect.ValueOf(&k.defaults).Elem()) }

// In returns the section's value, or its defaults if cfg is nil or was loaded
// without it. Lists and maps in the value are shared, and must not be changed.
func (k *Key[T]) In(cfg *Config) T {
	if cfg != nil {
		if v, ok := cfg.values[k]; ok {
			return *v.(*T)
		}
		// A section that is made on demand, as a game's is, has a twin here.
		for _, s := range cfg.sections {
			if v, ok := cfg.values[s].(*T); ok && s.Path() == k.path {
				return *v
			}
		}
	}
	return k.defaults
}

// Config is a file that has been read and found good.
type Config struct {
	file     string
	source   []byte
	sections []Section
	values   map[Section]any // a pointer to each section's value
	refused  []string        // paths whose values are not what the file says
	keyed    []string        // the lines that can be translated
	others   *otherGames     // nil unless the file may name games that are not here
	unread   Errors
	warnings *warnings
	derived  sync.Map // what Derive has made, by key

	// In the config of a [Mode], the keys at gamePath are overridden by those at modePath.
	gamePath, modePath string
}

// Derive returns what derive makes of a config. It is made once for each key and
// kept with the config, so all the roles of a process share it until a reload.
func Derive[T any](cfg *Config, key any, derive func(*Config) (T, error)) (T, error) {
	if cfg == nil {
		return derive(nil)
	}
	once, found := cfg.derived.Load(key)
	if !found {
		once, _ = cfg.derived.LoadOrStore(key, sync.OnceValues(func() (T, error) { return derive(cfg) }))
	}
	return once.(func() (T, error))()
}

// Source returns the bytes that were loaded, which must not be changed.
func (c *Config) Source() []byte {
	if c == nil {
		return nil
	}
	return c.source
}

// Load reads a file. With no file name it gives the defaults.
func Load(file string, sections ...Section) (*Config, error) {
	if file == "" {
		return Parse("defaults", nil, sections...)
	}
	data, err := readFile(file)
	if err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		return nil, fmt.Errorf("cannot read the config file %s: %w", file, err)
	}
	return Parse(file, data, sections...)
}

func readFile(file string) ([]byte, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, MaxFileSize+1))
}

// Parse reads the contents of a file called name. Its error is an Errors, which
// holds everything that is wrong with the file. With it comes as much of the
// config as was understood, if any, which serves only to look for further faults.
func Parse(name string, data []byte, sections ...Section) (*Config, error) {
	cfg := defaults(sections)
	cfg.file, cfg.source = name, slices.Clone(data)
	root, errs := read(data)
	if root == nil && len(errs) > 0 {
		return nil, errs.in(name)
	}
	if root != nil {
		d := newDecoder(root)
		d.others = cfg.others
		d.group(cfg.layout(), root, "")
		cfg.inherit()
		for _, s := range cfg.sections {
			d.validate(reflect.ValueOf(cfg.values[s]).Elem(), s.Path())
		}
		cfg.readModes(d)
		cfg.warnings.add(d.warnings...)
		errs, cfg.refused, cfg.unread = append(errs, d.errs...), d.refused, d.unread
	}
	if len(errs) > 0 {
		return cfg, errs.in(name)
	}
	return cfg, nil
}

func defaults(sections []Section) *Config {
	cfg := &Config{values: map[Section]any{}, warnings: &warnings{}}
	for _, s := range sections {
		if others, ok := s.(*otherGames); ok {
			cfg.others = others
		} else if _, seen := cfg.values[s]; !seen {
			cfg.sections = append(cfg.sections, s)
			cfg.values[s] = s.fresh().Addr().Interface()
		}
	}
	return cfg
}

// clone returns a settable copy of v that shares no exported pointer, list or map with it.
func clone(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	unshare(c)
	return c
}

func unshare(v reflect.Value) {
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			unshare(v.Field(i))
		}
		return
	}
	if !v.CanSet() || v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(clone(v.Elem()).Addr())
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case reflect.Map:
		m := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			m.SetMapIndex(key, clone(value))
		}
		v.Set(m)
	}
}
