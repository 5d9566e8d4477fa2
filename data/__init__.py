"""The built-in content packs, one folder each."""
