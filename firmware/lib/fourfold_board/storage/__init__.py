"""What outlives a power cut, in the FRAM."""
