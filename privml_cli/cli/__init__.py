"""The commands: parse, call, print. Heavy imports wait inside them, so that help is instant."""
