"""Solo cards on the host: naming one, solving it, and printing it."""
