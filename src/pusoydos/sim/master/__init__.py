"""The whole of `master`'s move in compiled code: the network, its playouts and the choice."""
