"""Start-up, middleware and the web server's tuning."""
