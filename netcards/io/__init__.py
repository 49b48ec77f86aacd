"""The only corner of `netcards` that does I/O: the trio and disk code that both programs share."""
