"""The lectures' maps and trees, as text. This file lets the package find them as ``aisearch.data``."""
