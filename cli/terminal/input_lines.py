from cli.parsing.lines import lines_of as lines_of
