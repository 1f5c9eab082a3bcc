"""The tables in this server's memory, their sockets, and their upkeep."""
