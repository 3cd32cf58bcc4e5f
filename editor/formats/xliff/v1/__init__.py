"""XLIFF 1.2, and the 1.1 and namespace-free files that share its shape."""
