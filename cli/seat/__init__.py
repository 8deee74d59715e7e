"""One seat at a table: what its player sees and may do. A front end only draws it."""
