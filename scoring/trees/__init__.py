"""Syntax trees, and the kernels that count the fragments that two of them share."""
