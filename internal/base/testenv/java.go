package testenv

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// quickJVM makes a JVM that lives for seconds start sooner, and use less CPU.
// It also keeps the JVM's warnings out of the output that tests read.
var quickJVM = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xlog:disable", "-Xlog:all=warning:stderr"}

var mavenRuns sync.Mutex

// JavaHome returns the folder of a JDK of version 25 or later.
func JavaHome(t testing.TB) string {
	t.Helper()
	home, err := exec.Command(Need(t, "sh"), filepath.Join(Root(t), "java", "home")).Output()
	if err != nil {
		missing(t, "there is no JDK 25 (set JAVA_HOME)")
	}
	return strings.TrimSpace(string(home))
}

// Maven runs goals on a module under java/, and on those that it depends on.
func Maven(t testing.TB, module string, args ...string) {
	t.Helper()
	home := JavaHome(t)
	cmd := exec.Command(Need(t, "mvn"), append([]string{"--batch-mode", "--quiet", "--projects", module, "--also-make"}, args...)...)
	cmd.Dir = filepath.Join(Root(t), "java")
	cmd.Env = append(os.Environ(), "JAVA_HOME="+home, "MAVEN_OPTS="+strings.Join(quickJVM, " ")+" "+os.Getenv("MAVEN_OPTS"))
	Tether(cmd)
	mavenRuns.Lock()
	defer mavenRuns.Unlock()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

// Java returns a command, not yet started, that runs a class of a module under
// java/. It builds the module first, if anything under java/ has changed.
// The JVM is tuned to start quickly, and not to run fast.
func Java(t testing.TB, module, class string, args ...string) *exec.Cmd {
	t.Helper()
	return JavaWith(t, quickJVM, module, class, args...)
}

// JavaWith is Java on a JVM that has only the given options.
func JavaWith(t testing.TB, options []string, module, class string, args ...string) *exec.Cmd {
	t.Helper()
	home, root := JavaHome(t), filepath.Join(Root(t), "java")
	target := filepath.Join(root, module, "target")
	stamp, sources := filepath.Join(target, "sources.sha256"), hashSources(t, root)
	if built, _ := os.ReadFile(stamp); string(built) != sources {
		if err := os.RemoveAll(filepath.Join(target, "lib")); err != nil {
			t.Fatal(err)
		}
		Maven(t, module, "-Dmaven.test.skip", "package")
		if err := os.WriteFile(stamp, []byte(sources), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command(filepath.Join(home, "bin", "java"), options...)
	classpath := filepath.Join(target, "classes") + string(os.PathListSeparator) + filepath.Join(target, "lib", "*")
	cmd.Args = append(append(cmd.Args, "-cp", classpath, class), args...)
	Tether(cmd)
	return cmd
}

func hashSources(t testing.TB, root string) string {
	t.Helper()
	sum := sha256.New()
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "target":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		data, err := os.ReadFile(path)
		fmt.Fprintf(sum, "%s %x\n", path, sha256.Sum256(data))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
