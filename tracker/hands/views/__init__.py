"""The pages for judging, logging and looking back at hands, and for calling and making games."""
