package watchdog

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestOnlyOneLongCallIsAHang(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		require.NoError(t, Run(time.Second, func(w *Watch) {
			for range 100 {
				w.Call(func() { time.Sleep(950 * time.Millisecond) })
			}
			time.Sleep(time.Hour)
			w.Load(func() { time.Sleep(5950 * time.Millisecond) })
		}))
	})
}

func stuckOn(c chan struct{}) { <-c }

func TestAHungCallIsReportedWithItsStackAndGoesNoFurther(t *testing.T) {
	for name, ending := range map[string]func(*Watch){
		"it returns": func(*Watch) {},
		"it panics":  func(*Watch) { panic("too late") },
		"it loops through a check": func(w *Watch) {
			for {
				w.Check()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				release, began, wentOn := make(chan struct{}), time.Now(), false
				err := Run(time.Second, func(w *Watch) {
					w.Call(func() { stuckOn(release); ending(w) })
					wentOn = true
				})
				var hang *Hang
				require.ErrorAs(t, err, &hang)
				require.Equal(t, 1100*time.Millisecond, time.Since(began))
				require.Contains(t, hang.Stack, "stuckOn")
				require.NotContains(t, hang.Stack, "tRunner", "only its own")
				close(release)
				<-hang.Ended
				require.False(t, wentOn)
			})
		})
	}
}

func TestAPanicIsReportedWithItsStack(t *testing.T) {
	var crash *Panic
	require.ErrorAs(t, Run(time.Minute, func(w *Watch) { w.Call(func() { panic("snapped") }) }), &crash)
	require.Equal(t, "snapped", crash.Value)
	require.Contains(t, crash.Stack, "watchdog_test.go")
}
