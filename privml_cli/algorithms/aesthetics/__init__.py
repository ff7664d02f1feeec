"""Photo aesthetics with privileged attributes (Shu 2021, chapter 5)."""
