"""Measurements, not tests. Run each as `python -m tests.benchmarks.NAME`, on an idle machine."""
