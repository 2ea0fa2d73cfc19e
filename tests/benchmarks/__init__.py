"""Measurements that are run by hand. docs/ has their results."""
