package cluster

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"
)

const (
	// An asker polls, since a blocking read would hold one of the pool's connections.
	firstPoll, slowestPoll = 2 * time.Millisecond, 100 * time.Millisecond
	answerLife             = time.Minute
	// maxAnswering is how many questions of one topic a process works on at once.
	maxAnswering = 8
)

// Ask puts a question to every process that answers a topic. It returns once
// all have answered, or enough, which may be nil, is true of an answer. If ctx
// ends first it returns the answers so far, with ctx's error.
func (s Bus) Ask(ctx context.Context, topic, question string, enough func(answer string) bool) (answers []string, asked int, err error) {
	id := randomID(8)
	heard, err := s.rdb.Publish(ctx, s.key("ask", topic), id+" "+question).Result()
	if err != nil {
		return nil, 0, fmt.Errorf("asking about %s through Redis: %w", topic, err)
	}
	if asked = int(heard); asked > 0 {
		defer s.rdb.Del(ctx, s.key("answers", id), s.key("answerers", id)) // If that fails, they expire.
	}
	for wait := firstPoll; len(answers) < asked; wait = min(2*wait, slowestPoll) {
		select {
		case <-ctx.Done():
			return answers, asked, ctx.Err()
		case <-time.After(wait):
		}
		// A read that fails is tried again.
		for _, answer := range s.rdb.LRange(ctx, s.key("answers", id), int64(len(answers)), -1).Val() {
			if answers = append(answers, answer); enough != nil && enough(answer) {
				return answers, asked, nil
			}
		}
	}
	return answers, asked, nil
}

// AskOne is Ask for a topic that one process has the answer to, while others
// answer "". It returns "" if none has it.
func (s Bus) AskOne(ctx context.Context, topic, question string) (string, error) {
	answers, _, err := s.Ask(ctx, topic, question, func(answer string) bool { return answer != "" })
	if err != nil || len(answers) == 0 {
		return "", err
	}
	return answers[len(answers)-1], nil
}

// Adds to answers:<id>, once for each of answerers:<id>. ARGV: the id, the
// answer, its life, who gives it. Returns 1.
var answerScript = newScript(luaEvenIfFull + `
if call('SADD', key('answerers', ARGV[1]), ARGV[4]) == 1 then call('RPUSH', key('answers', ARGV[1]), ARGV[2]) end
call('PEXPIRE', key('answers', ARGV[1]), ARGV[3])
call('PEXPIRE', key('answerers', ARGV[1]), ARGV[3])
return 1
`)

// Answer replies to a topic's questions, several at a time, until ctx ends. It
// calls listening whenever it has subscribed: questions asked before that are lost.
func (s Bus) Answer(ctx context.Context, topic string, listening func(), reply func(ctx context.Context, question string) string) {
	var work sync.WaitGroup
	defer work.Wait()
	var questions repeatFilter
	self, slots := randomID(8), make(chan struct{}, maxAnswering)
	s.listen(ctx, listening, func(_, payload string) {
		id, question, _ := strings.Cut(payload, " ")
		if questions.isRepeat(id, time.Now()) {
			return
		}
		slots <- struct{}{}
		work.Go(func() {
			defer func() { <-slots }()
			s.run(ctx, answerScript, id, reply(ctx, question), answerLife.Milliseconds(), self) // If it is lost, the asker times out.
		})
	}, s.key("ask", topic))
}
