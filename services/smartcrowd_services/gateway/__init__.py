"""The HTTP gateway: it validates, submits runs and reads stored results."""
