package cli

type webhooksCommand struct {
	Secrets bool `env:"-" help:"Also show what each is signed with, unless the config says."`
}

func (c *webhooksCommand) Run(o *operator) error {
	items, err := o.client.List(o.ctx, "admin/webhooks", 0)
	if err != nil {
		return o.explain(err)
	}
	fields := []string{"name", "format", "events", "waiting", "failure"}
	if c.Secrets {
		fields = append(fields, "secret")
	} else {
		for _, item := range items {
			delete(item, "secret")
		}
	}
	return o.printList(items, items, "The config has no webhooks.", fields)
}
