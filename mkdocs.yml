site_name: privml
use_directory_urls: false
strict: true
hooks: [docs/hooks.py]

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}

# Paths are the repository's own; docs/hooks.py adds the API pages.
nav:
  - Home: README.md
  - Reproduce a table:
      - docs/running.md
      - docs/verdicts.md
      - All tables: tables/README.md
  - Add your method:
      - docs/your-method.md
  - Use your data:
      - docs/train.md
      - docs/compare.md
      - docs/models.md
      - docs/files.md
      - docs/labelling.md
      - docs/media.md
  - The works:
      - docs/vsvr.md
      - docs/aesthetics.md
      - docs/music-emotion.md
      - docs/object-recognition.md
      - docs/mlr.md
      - docs/active.md
      - docs/weak.md
      - docs/regularized.md
      - docs/regularized-modules.md
      - docs/regularized-ct.md
  - Reference:
      - docs/specs.md
      - docs/data.md
      - docs/library.md
      - docs/performance.md
      - benchmarks/README.md
      - docs/architecture.md
      - docs/references.md
      - CHANGELOG.md
not_in_nav: tables/*

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 2}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            docstring_section_style: list
            inherited_members: true
            show_bases: false
            show_if_no_docstring: true
            show_root_full_path: false
            show_root_heading: true
            show_source: false
