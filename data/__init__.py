"""The lectures' maps and trees, as text. The package finds them as ``aisearch.data``."""
