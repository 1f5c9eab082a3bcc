"""The inputs of the networks: a position and its moves as rows of bytes."""
