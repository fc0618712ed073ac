"""The pages that a link opens, and the page on which a scorer hands one out."""
