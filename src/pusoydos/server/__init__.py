"""The site: HTTP, sockets and rendered pages. Private; its interface is docs/protocol.md."""
