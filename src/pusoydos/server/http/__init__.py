"""The HTTP interface: routes, sign-in, guards and limits."""
