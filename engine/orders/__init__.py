"""Giving standing orders, and playing them."""
