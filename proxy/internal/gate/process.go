package gate

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

const (
	startTimeout = 30 * time.Second
	stopTimeout  = 5 * time.Second
)

// process is one run of Gate.
type process struct {
	api *api
	// versions is the name under which Gate lists the releases that it speaks.
	versions  string
	interrupt context.CancelFunc
	exited    chan struct{}
	err       error // once exited: why
}

// start runs Gate, and returns once it takes both players and API calls.
func (s *Supervisor) start(ctx context.Context) (*process, error) {
	p, err := s.launch(ctx)
	if errors.Is(err, errImpatient) && s.readTimeout != readTimeout {
		s.readTimeout = readTimeout
		return s.launch(ctx)
	}
	return p, err
}

func (s *Supervisor) launch(ctx context.Context) (*process, error) {
	apiAddr, err := freeLoopbackAddr()
	if err != nil {
		return nil, err
	}
	vacant, err := freeLoopbackAddr()
	if err != nil {
		return nil, err
	}
	// Gate reads its config once, so the folder need not outlast its start.
	dir, err := os.MkdirTemp("", "roundhouse-gate-")
	if err != nil {
		return nil, fmt.Errorf("write its config: %w", err)
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "config.yml")
	config, err := s.config(apiAddr, vacant)
	if err == nil {
		err = os.WriteFile(file, config, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("write its config: %w", err)
	}

	life, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	p := &process{api: newAPI(apiAddr), interrupt: interrupt, exited: make(chan struct{})}
	output := &logWriter{log: s.Log.With("from", "gate")}
	cmd := exec.CommandContext(life, s.path, "--config", file)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = s.environment(), output, output, childAttributes()
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = stopTimeout
	go func() {
		defer close(p.exited)
		// The kernel kills the child when the thread that started it ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if err == nil {
			s.Log.Info("started Gate", "path", s.path, "pid", cmd.Process.Pid)
			err = cmd.Wait()
		}
		p.err = output.explain(err)
	}()

	if err := p.await(ctx, s.bind); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

// await waits until Gate's API answers, and Gate answers a ping at addr.
func (p *process) await(ctx context.Context, addr string) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		_, err := p.api.servers(ctx)
		if err == nil {
			p.versions, err = ping(ctx, addr)
		}
		if err == nil || errors.Is(err, errImpatient) {
			return err
		}
		select {
		case <-p.exited:
			return p.err
		case <-ctx.Done():
			return fmt.Errorf("it did not answer within %v: %w", startTimeout, err)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// stop lets Gate say goodbye to its players, and kills it if that takes long.
func (p *process) stop() {
	p.api.client.CloseIdleConnections()
	p.interrupt()
	<-p.exited
}

// freeLoopbackAddr returns an address that nothing listens on. Gate's API has no
// authentication, so it must not be reachable from another machine.
func freeLoopbackAddr() (string, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("find a free port: %w", err)
	}
	defer l.Close()
	return l.Addr().String(), nil
}
