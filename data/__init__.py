"""The lectures' maps, as text. This file lets the package find them as ``aisearch.data``."""
