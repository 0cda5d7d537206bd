"""Space Engineers, over TCP. docs/space-engineers-protocol.md describes the wire."""
