"""The tables that SmartCrowd works on, and how raw data is made to fit them."""
