"""Speed and exhaustive accuracy, measured outside the tests."""
