"""VoidSiege: one window for each command, and the original resolves first."""
