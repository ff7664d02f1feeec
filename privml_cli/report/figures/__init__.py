"""Figures. Each module has `draw(figure, result, artifacts, **options)` and is named in a spec."""
