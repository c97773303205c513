"""Methods compared on a data set, and data sets examined."""
