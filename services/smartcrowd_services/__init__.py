"""The processes of SmartCrowd: five workers, a gateway and a command line."""
