"""Commands that make files in the repository. Run each as `python -m tests.tools.NAME`."""
