"""What the bot does, whatever the front end. A command's handler opens a transaction, and services work in it."""
