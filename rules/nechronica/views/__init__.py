"""Words and pictures. No rule reads them."""
