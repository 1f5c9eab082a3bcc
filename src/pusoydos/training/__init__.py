"""Self-play training for the `master` bot: the only user of PyTorch. All of it is private."""
