"""All input and output: the command line, Discord, the local table and the database."""

__all__: list[str] = []
__version__ = "0.2.0"
