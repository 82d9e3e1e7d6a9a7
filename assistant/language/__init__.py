"""Reading what shoppers write. The words of each language are data, in data/language/."""
