"""The operator's console: pages rendered here, with no script and nothing from other sites."""
