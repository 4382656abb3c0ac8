"""The commands: options and messages only. Each imports its work when called, so that `--help` is instant."""
