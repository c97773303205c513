"""The HTTP API and the web page. They need the extra `serve`."""
