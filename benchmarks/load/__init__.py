"""Real matches over real sockets. docs/performance.md gives the method and the figures."""
