"""What the words of one message say by themselves: its names, amounts, cues and requests."""
