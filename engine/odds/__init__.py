"""Working out chances. A forecast draws no dice: it follows every way that they could fall."""
