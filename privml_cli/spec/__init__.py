"""From YAML to a validated `Spec`."""
