"""Reading the files that players bring, with errors that name the cause."""
