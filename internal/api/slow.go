package api

import (
	"log/slog"
	"time"
)

const slowAfter, stillSlowEvery = time.Second, 10 * time.Second

// sayIfSlow logs what is being done, unless done is called soon, and again from time to time.
func sayIfSlow(log *slog.Logger, doing string) (done func()) {
	began, stop, stopped := time.Now(), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for wait := slowAfter; ; wait = stillSlowEvery {
			select {
			case <-stop:
				return
			case <-time.After(wait):
				log.Info(doing, "for", time.Since(began).Round(time.Second))
			}
		}
	}()
	return func() { close(stop); <-stopped }
}
