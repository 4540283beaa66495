"""The smartcrowd command."""
