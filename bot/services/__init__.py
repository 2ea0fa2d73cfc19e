"""What the bot does, whatever the front end. Services own the transactions."""
