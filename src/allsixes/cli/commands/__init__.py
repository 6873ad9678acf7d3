"""One module for each family of commands. `menu` makes each a section of `help`."""
