"""What every process shares: its configuration, the queues, and how a step gets done."""
