class Error(Exception):
    """Bad input, or a file that could not be written. The message is the program's: the cause, and the fix."""
