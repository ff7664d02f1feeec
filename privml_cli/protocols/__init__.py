"""What one trial does. A spec's protocol `some-name` is the class `SomeName` in `some_name.py`."""
