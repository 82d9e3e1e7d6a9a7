"""From a shop's records to served models. Turns read `registry`, so this package imports nothing by itself."""
