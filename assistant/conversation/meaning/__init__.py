"""What those words refer to, given the last turn and the list. Nothing here says or changes anything."""
