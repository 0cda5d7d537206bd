"""SA-MP and open.mp, over HTTP. docs/samp-protocol.md describes the wire."""
