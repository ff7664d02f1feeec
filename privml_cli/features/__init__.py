"""From photos and audio to arrays."""
